#include "builder/tools/check/library_tables.h"

#include <map>

#include "builder/tools/check/added_names.h"
#include "builder/tools/check/syntax.h"
#include "builder/tools/stubs/xlua_library.h"
#include "builder/tools/stubs/zlua_library.h"

namespace zmeta::check {
namespace {

// By name. Only `zlua.types` has values.
using Entries = std::map<std::string_view, std::string_view>;

// The names are read from the stubs for editors, which a test compares with the runtime. An entry
// is a line that starts with `prefix`; its value is what that line has in quotes.
Entries ReadEntries(std::span<const uint8_t> stubs, std::string_view prefix) {
  const std::string_view text(reinterpret_cast<const char*>(stubs.data()), stubs.size());
  Entries entries;
  for (size_t at = 0; (at = text.find(prefix, at)) != std::string_view::npos;) {
    at += prefix.size();
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    const size_t start = line.find('"') + 1;
    entries[line.substr(0, line.find_first_of(" ("))] =
        start == 0 ? "" : line.substr(start, line.rfind('"') - start);
  }
  return entries;
}

const std::map<std::string_view, Entries>& Tables() {
  static const std::map<std::string_view, Entries> tables = {
      {"zlua", ReadEntries(tools::stubs::ZLuaLibrary(), "\nfunction zlua.")},
      {"zlua.types", ReadEntries(tools::stubs::ZLuaLibrary(), "\n  ")},
      {"xlua", ReadEntries(tools::stubs::XLuaLibrary(), "\nfunction xlua.")}};
  return tables;
}

}  // namespace

bool IsLibraryTable(std::string_view path) { return Tables().contains(path); }

bool IsRefused(std::string_view path) {
  return path == "xlua.hotfix" || path == "xlua.private_accessible";
}

Value IndexLibrary(Context& context, const Value& library, std::string_view key) {
  if (!IsLibraryTable(library.text)) return {};
  const Entries& entries = Tables().at(library.text);
  const auto found = entries.find(key);
  if (found != entries.end() && !found->second.empty()) {
    return Value::Text(ValueKind::kString, found->second);
  }
  const std::string path = std::string(library.text) + '.' + std::string(key);
  if (found != entries.end() || IsLibraryTable(path) || IsRefused(path)) {
    return Value::Text(ValueKind::kLibrary, context.Intern(path));
  }
  if (!context.ExcusesMissing(key) && !HasComputedNames(context, library)) {
    std::vector<std::string_view> names;
    for (const auto& entry : entries) names.push_back(entry.first);
    context.Report(std::string(library.text) + " has no " + Quote(key) + Suggest(key, names));
  }
  return {};
}

}  // namespace zmeta::check
