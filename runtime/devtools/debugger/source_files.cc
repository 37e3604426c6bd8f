#include "runtime/devtools/debugger/source_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <tuple>

#include "platform/text.h"
#include "runtime/lua/vm/call_stack.h"

namespace zmeta::debugger {
namespace {

namespace fs = std::filesystem;

// A root may be a whole disk by mistake.
constexpr size_t kMaxScannedEntries = 500'000;
constexpr uintmax_t kMaxCompiledFileSize = 16 << 20;
// A longer name is the chunk's own text.
constexpr size_t kMaxChunkNameSize = 1024;

// Unity imports a script as a TextAsset only under one of the first two.
constexpr std::array<std::string_view, 3> kScriptExtensions{".lua.txt", ".lua.bytes", ".lua"};
constexpr std::array<std::string_view, 2> kAssetExtensions{".txt", ".bytes"};

size_t SizeOfExtension(std::string_view name, const auto& extensions) {
  const std::string folded = FoldCase(name);
  for (const std::string_view extension : extensions) {
    if (folded.ends_with(extension)) return extension.size();
  }
  return 0;
}

bool IsScriptName(std::string_view name) { return SizeOfExtension(name, kScriptExtensions) != 0; }

std::string_view WithoutExtension(std::string_view name) {
  name.remove_suffix(
      std::max(SizeOfExtension(name, kScriptExtensions), SizeOfExtension(name, kAssetExtensions)));
  return name;
}

// "../Lua\UI/Shop" gives ".Lua.UI.Shop".
std::string AsModuleName(std::string_view path) {
  std::string name;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    if (part == "..") {
      name.erase(std::min(name.rfind('.'), name.size()));
    } else if (!part.empty() && part != ".") {
      name.append(".").append(part);
    }
  }
  return name;
}

std::string KeyOfPath(std::string_view path) {
  return FoldCase(AsModuleName(WithoutExtension(path)));
}

size_t CountParts(std::string_view key) { return std::count(key.begin(), key.end(), '.'); }

std::string_view LastPart(std::string_view key) { return key.substr(key.rfind('.') + 1); }

bool AreOneFile(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return a == b || fs::equivalent(a, b, ignored);
}

// Unity's own folders are huge, and hold copies of scripts.
bool IsSkippedFolder(const fs::path& folder, int depth) {
  const std::string name = folder.filename().string();
  return name.starts_with('.') || name == "node_modules" ||
         (depth == 0 && (name == "Library" || name == "Temp") &&
          fs::exists(folder.parent_path() / "ProjectSettings"));
}

}  // namespace

void SourceFiles::AddRoot(const std::string& folder) {
  const size_t root_depth = CountParts(AsModuleName(folder));
  const auto first = static_cast<std::ptrdiff_t>(files_.size());
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (size_t count = 0; !error && entry != fs::end(entry) && count < kMaxScannedEntries;
       entry.increment(error), ++count) {
    std::error_code ignored;
    if (entry->is_directory(ignored)) {
      if (IsSkippedFolder(entry->path(), entry.depth())) entry.disable_recursion_pending();
    } else if (const std::string path = entry->path().string(); IsScriptName(path)) {
      const std::string key = KeyOfPath(path);
      files_.push_back({path, key, CountParts(key) - root_depth});
    }
  }
  std::sort(files_.begin() + first, files_.end(),
            [](const File& a, const File& b) { return a.path < b.path; });
}

void SourceFiles::AddNamed(const std::string& path) {
  const std::string key = KeyOfPath(path);
  bool is_known = false;
  for (File& file : files_) {
    if (LastPart(file.key) != LastPart(key) || !AreOneFile(file.path, path)) continue;
    file.path = path;
    file.is_named = is_known = true;
  }
  if (!is_known) files_.push_back({path, key, CountParts(key), /*is_named=*/true});
}

std::string SourceFiles::Find(std::string_view chunk) const {
  if (chunk.starts_with('@') || chunk.starts_with('=')) chunk.remove_prefix(1);
  if (chunk.size() > kMaxChunkNameSize || chunk.find('\n') != std::string_view::npos) return "";
  if (std::string path = FindOnDisk(std::string(chunk)); !path.empty()) return path;

  const std::string name = AsModuleName(WithoutExtension(chunk));
  if (name.empty()) return "";
  // What looks like an extension may be a part of a module's name, as in `codec.bytes`.
  const std::array keys{FoldCase(name), FoldCase(name) + ".init", FoldCase(AsModuleName(chunk))};
  const File* best = nullptr;
  std::tuple<size_t, bool, bool> best_rank;
  for (const File& file : files_) {
    for (const std::string& key : keys) {
      if (!file.key.ends_with(key)) continue;
      const bool has_same_case = AsModuleName(WithoutExtension(file.path)).ends_with(name);
      const std::tuple rank{file.depth - std::min(CountParts(key), file.depth), !has_same_case,
                            !file.is_named};
      if (best == nullptr || rank < best_rank) std::tie(best, best_rank) = std::pair(&file, rank);
    }
  }
  return best ? best->path : "";
}

// A script that Lua has read by itself is named by its path, from the current folder.
std::string SourceFiles::FindOnDisk(const std::string& path) const {
  std::error_code ignored;
  if (!IsScriptName(path) || !IsUtf8(path) || !fs::is_regular_file(path, ignored)) return "";
  const std::string key = KeyOfPath(path);
  for (const File& file : files_) {
    if (LastPart(file.key) == LastPart(key) && AreOneFile(file.path, path)) return file.path;
  }
  return fs::absolute(path, ignored).lexically_normal().string();
}

std::set<int> LinesOfCodeIn(const std::string& path) {
  std::set<int> lines;
  std::error_code error;  // It is set for anything but a regular file.
  if (fs::file_size(path, error) > kMaxCompiledFileSize || error) return lines;
  const std::unique_ptr<lua_State, void (*)(lua_State*)> scratch(luaL_newstate(), lua_close);
  lua_State* L = scratch.get();
  if (L == nullptr) return lines;
  lua_pushcfunction(L, [](lua_State* state) {
    const auto* file = static_cast<const char*>(lua_touserdata(state, 1));
    return luaL_loadfilex(state, file, "t") == LUA_OK ? 1 : lua_error(state);
  });
  lua_pushlightuserdata(L, const_cast<char*>(path.c_str()));
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) {
    lua::vm::ForEachLineOfCode(lua::vm::At(L, -1), [&](int line) { lines.insert(line); });
  }
  return lines;
}

}  // namespace zmeta::debugger
