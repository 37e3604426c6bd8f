#include "builder/tools/check/script_files.h"

#include <set>
#include <string_view>
#include <utility>

#include "platform/error.h"
#include "platform/file_names.h"
#include "platform/mapped_file.h"
#include "platform/text.h"

namespace zmeta::check {
namespace {

namespace fs = std::filesystem;

// Unity imports a script as a text asset only under the last two endings.
bool IsNamedAsScript(const fs::path& path) {
  return HasEnding(path, ".lua") || HasEnding(path, ".lua.txt") || HasEnding(path, ".lua.bytes");
}

// Links to folders are followed, as Unity follows them. `searched` keeps them from looping.
void AddScriptsIn(const fs::path& folder, std::set<fs::path>& searched, std::set<fs::path>& files) {
  if (!searched.insert(fs::canonical(folder)).second) return;
  const std::set<fs::directory_entry> entries{fs::directory_iterator(folder),
                                              fs::directory_iterator()};
  for (const fs::directory_entry& entry : entries) {
    std::error_code broken_link;
    if (entry.is_directory(broken_link)) {
      // Unity ignores a hidden folder, and editors keep their annotations in such.
      if (!entry.path().filename().string().starts_with('.')) AddScriptsIn(entry, searched, files);
    } else if (IsNamedAsScript(entry) && entry.is_regular_file()) {
      files.insert(entry);
    }
  }
}

// Whether `---@meta` is among the opening comments. Such a file describes globals and is never run.
bool IsStub(std::string_view source) {
  source = WithoutByteOrderMark(source);
  size_t start = 0;
  while ((start = source.find_first_not_of(" \t\r\n", start)) != std::string_view::npos) {
    const size_t end = source.find_first_of("\r\n", start);
    const std::string_view line = source.substr(start, end - start);
    if (!line.starts_with("--")) break;
    if (line.substr(0, line.find_first_of(" \t")) == "---@meta") return true;
    start = end;
  }
  return false;
}

}  // namespace

std::vector<Script> ReadScripts(std::span<const fs::path> paths,
                                const std::function<bool(const fs::path&)>& is_skipped) {
  std::vector<Script> scripts;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    std::set<fs::path> files;
    if (fs::is_directory(path)) {
      std::set<fs::path> searched;
      AddScriptsIn(path, searched, files);
      if (files.empty()) Fail(path.string(), ": holds no Lua script");
    } else if (!IsMacAttributeFile(path)) {
      files.insert(path);
    }
    for (const fs::path& name : files) {
      if (is_skipped && is_skipped(name)) continue;
      const MappedFile file(name);
      if (!seen.insert(fs::canonical(name)).second) continue;
      Script script{name.string(), {file.bytes().begin(), file.bytes().end()}};
      if (!IsStub(script.source)) scripts.push_back(std::move(script));
    }
  }
  return scripts;
}

}  // namespace zmeta::check
