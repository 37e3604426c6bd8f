#include "builder/tools/stubs/class_text.h"

#include "builder/tools/declaration.h"

namespace zmeta::tools::stubs {
namespace {

// `workspace.preloadFileSize` is 500,000 bytes. The rest is room for the entry that crosses this.
constexpr size_t kFileSize = 400'000;

}  // namespace

std::vector<std::string> LayOut(std::span<const ClassText> classes) {
  std::vector<std::string> files;
  for (const ClassText& text : classes) {
    auto annotation = text.annotations.begin();
    auto function = text.functions.begin();
    bool is_first = true;
    while (is_first || annotation != text.annotations.end() || function != text.functions.end()) {
      if (files.empty() || files.back().size() >= kFileSize) files.emplace_back("---@meta _\n");
      std::string& file = files.back();
      // A chunk may have only 200 locals at once.
      file += text.functions.empty() ? "\n" : "\ndo\n";
      if (is_first && !text.summary.empty()) file += "--- " + text.summary + '\n';
      file += "---@class " + text.name;
      if (is_first && !text.parents.empty()) file += ": " + Join(text.parents);
      file += '\n';
      is_first = false;
      while (annotation != text.annotations.end()) {
        file += *annotation++ + '\n';
        if (file.size() >= kFileSize) break;
      }
      if (text.functions.empty()) continue;
      file += "local " + text.variable + " = {}\n";
      while (function != text.functions.end() && file.size() < kFileSize) file += *function++;
      file += "end\n";
    }
  }
  return files;
}

}  // namespace zmeta::tools::stubs
