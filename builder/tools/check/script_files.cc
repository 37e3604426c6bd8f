#include "builder/tools/check/script_files.h"

#include <set>
#include <string_view>

#include "platform/mapped_file.h"

namespace zmeta::check {
namespace {

// Unity imports a script as a text asset only under the last two endings.
bool IsScript(const std::filesystem::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  return (name.ends_with(".lua") || name.ends_with(".lua.txt") || name.ends_with(".lua.bytes")) &&
         entry.is_regular_file();
}

// Whether `---@meta` is among the opening comments. Such a file describes globals and is never run.
bool IsStub(std::string_view source) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  size_t start = 0;
  while ((start = source.find_first_not_of(" \t\r\n", start)) != std::string_view::npos) {
    const size_t end = source.find('\n', start);
    const std::string_view line = source.substr(start, end - start);
    if (!line.starts_with("--")) break;
    if (line.substr(0, line.find_first_of(" \t\r")) == "---@meta") return true;
    start = end;
  }
  return false;
}

}  // namespace

std::vector<Script> ReadScripts(std::span<const std::filesystem::path> paths) {
  std::vector<Script> scripts;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : paths) {
    std::set<std::filesystem::path> files;
    if (std::filesystem::is_directory(path)) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
        if (IsScript(entry)) files.insert(entry.path());
      }
    } else {
      files.insert(path);
    }
    for (const std::filesystem::path& name : files) {
      const MappedFile file(name);
      if (!seen.insert(std::filesystem::canonical(name)).second) continue;
      Script script{name.string(), {file.bytes().begin(), file.bytes().end()}};
      if (!IsStub(script.source)) scripts.push_back(std::move(script));
    }
  }
  return scripts;
}

}  // namespace zmeta::check
