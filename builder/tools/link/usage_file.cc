#include <algorithm>
#include <string_view>

#include "builder/tools/check/syntax/syntax.h"
#include "builder/tools/link/keeping.h"
#include "builder/tools/link/link_xml.h"
#include "platform/error.h"
#include "platform/mapped_file.h"
#include "platform/text.h"
#include "schema/model/usage_lines.h"

namespace zmeta::check {
namespace {

// Several tabs count as one, since people align columns with them.
std::vector<std::string_view> FieldsOf(std::string_view line) {
  std::vector<std::string_view> fields;
  while (!line.empty()) {
    const size_t end = std::min(line.find('\t'), line.size());
    fields.push_back(Trimmed(line.substr(0, end)));
    line = Trimmed(line.substr(end));
  }
  return fields;
}

// A type that is hidden from scripts may still declare members that others inherit.
Type* FindRecordedType(TypeSystem& types, std::string_view assembly_name,
                       std::string_view full_name) {
  Assembly* assembly = types.FindAssembly(assembly_name);
  return assembly ? types.FindEvenIfHidden(*assembly, full_name) : nullptr;
}

// Conversion operators may share a key, so all members that have it are added.
bool AddMembers(TypeSystem& types, Type& type, std::string_view key, Usage& usage) {
  bool found = false;
  for (uint32_t i = 0; i < type.record->members().count(); ++i) {
    const Member& member = types.DeclaredMember(type, i);
    if (!key.starts_with(member.name()) || key != DeclaredKeyOf(member)) continue;
    usage.Add(member);
    found = true;
  }
  return found;
}

}  // namespace

std::vector<std::string> ReadUsageFile(const std::filesystem::path& path, Context& context) {
  TypeSystem& types = context.types;
  Usage& usage = context.usage;
  const MappedFile file(path);
  const std::vector<UsageLine> lines = ReadUsageLines(
      path.string(), {reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size()});
  if (lines.empty()) Fail(path.string(), ": is empty, so no usage has been recorded in it");

  std::vector<std::string> warnings;
  for (const auto& [number, line] : lines) {
    const std::string place = Concat(path.string(), ":", number, ": ");
    // A line whose tabs an editor or a spreadsheet has replaced must not pass for a later kind.
    // It cannot be read either, since names and keys may have those characters in them.
    const std::string_view kind = line.substr(0, line.find_first_of("\t ,;"));
    const size_t needed = kind == "member"                    ? 4
                          : kind == "type" || kind == "whole" ? 3
                          : kind == "instantiation"           ? 2
                                                              : 0;
    if (needed == 0) continue;
    const std::vector<std::string_view> fields = FieldsOf(line);
    if (fields.size() < needed || fields[0] != kind) {
      Fail(place, "expected ", needed, " fields with tabs between them, but found ", Quote(line),
           ". If an editor has replaced the tabs, put them back");
    }
    if (!IsUtf8(line)) Fail(place, "the line is not UTF-8; save the file as UTF-8");
    if (kind == "instantiation") {
      usage.instantiations.emplace(fields[1]);
    } else if (Type* type = FindRecordedType(types, fields[1], fields[2]); !type) {
      warnings.push_back(place + "the plans have no type " + Quote(fields[2]) + " in " +
                         Quote(fields[1]));
    } else if (kind == "whole") {
      KeepWhole(context, *type);
    } else if (usage.Add(*type); kind == "member" && !AddMembers(types, *type, fields[3], usage)) {
      warnings.push_back(place + std::string(fields[2]) + " declares no " + Quote(fields[3]));
    }
  }
  return warnings;
}

}  // namespace zmeta::check
