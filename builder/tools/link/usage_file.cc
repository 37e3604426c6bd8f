#include <stdexcept>
#include <string_view>

#include "builder/tools/check/syntax/syntax.h"
#include "builder/tools/link/link_xml.h"
#include "platform/mapped_file.h"
#include "platform/text.h"

namespace zmeta::check {
namespace {

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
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

std::vector<std::string> ReadUsageFile(const std::filesystem::path& path, TypeSystem& types,
                                       Usage& usage) {
  const MappedFile file(path);
  std::string_view text(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
  text = WithoutByteOrderMark(text);

  std::vector<std::string> warnings;
  size_t number = 0;
  for (std::string_view line : Split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const std::string place = path.string() + ':' + std::to_string(++number) + ": ";
    if (number == 1 && line != kUsageHeader) {
      throw std::runtime_error(place + "a usage file must start with " + Quote(kUsageHeader));
    }
    const std::vector<std::string_view> fields = Split(line, '\t');
    const std::string_view kind = fields[0];
    const size_t needed = kind == "member"          ? 4
                          : kind == "type"          ? 3
                          : kind == "instantiation" ? 2
                                                    : 0;
    if (needed == 0) continue;
    if (fields.size() < needed) {
      throw std::runtime_error(place + "expected " + std::to_string(needed) +
                               " fields with tabs between them");
    }
    if (kind == "instantiation") {
      usage.instantiations.emplace(fields[1]);
    } else if (Type* type = FindRecordedType(types, fields[1], fields[2]); !type) {
      warnings.push_back(place + "the plans have no type " + Quote(fields[2]) + " in " +
                         Quote(fields[1]));
    } else if (usage.Add(*type); kind == "member" && !AddMembers(types, *type, fields[3], usage)) {
      warnings.push_back(place + std::string(fields[2]) + " declares no " + Quote(fields[3]));
    }
  }
  return warnings;
}

}  // namespace zmeta::check
