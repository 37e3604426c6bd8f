#include "platform/file_names.h"

#include <set>
#include <string>

#include "platform/text.h"

namespace zmeta {

bool IsMacAttributeFile(const std::filesystem::path& path) {
  return path.filename().string().starts_with("._");
}

bool HasEnding(const std::filesystem::path& path, std::string_view ending) {
  return FoldCase(path.filename().string()).ends_with(ending) && !IsMacAttributeFile(path);
}

std::filesystem::path FindFile(const std::filesystem::path& folder, std::string_view name) {
  if (std::filesystem::is_regular_file(folder / name)) return folder / name;
  const std::string wanted = FoldCase(name);
  std::set<std::filesystem::path> matches;  // A folder's own order differs between systems.
  if (!std::filesystem::is_directory(folder / ".")) return {};
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".")) {
    const std::filesystem::path found = entry.path().filename();
    if (FoldCase(found.string()) == wanted && entry.is_regular_file()) matches.insert(found);
  }
  return matches.empty() ? std::filesystem::path() : folder / *matches.begin();
}

}  // namespace zmeta
