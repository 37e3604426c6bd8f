// Finds files by their names. Windows and macOS ignore letter case, so a project that was made
// there must give the same results on a system that does not.
#pragma once

#include <filesystem>
#include <string_view>

namespace zmeta {

// On a shared or FAT drive and in archives, macOS keeps the attributes of `Name` in `._Name`.
bool IsMacAttributeFile(const std::filesystem::path& path);

// `ending` is in lower case, such as ".lua.txt". A file of macOS's attributes has no ending.
bool HasEnding(const std::filesystem::path& path, std::string_view ending);

// The folder's file of that name, or else one whose name differs only in case. Empty if it has
// neither.
std::filesystem::path FindFile(const std::filesystem::path& folder, std::string_view name);

}  // namespace zmeta
