#include "builder/tools/check/usage.h"

#include <optional>
#include <stdexcept>

#include "builder/tools/check/syntax.h"
#include "schema/spelling.h"

namespace zmeta::check {
namespace {

constexpr std::string_view kHeader = "zmeta-usage 1";

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::optional<Definition> FindType(TypeIndex& index, std::string_view assembly,
                                   std::string_view full_name) {
  const auto found = index.assemblies().find(assembly);
  if (found == index.assemblies().end()) return std::nullopt;
  const Plan& plan = *found->second;
  if (const auto type = index.Find(plan, full_name)) return type;
  // A hidden type is in no table of names, yet others may inherit its members.
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const Definition hidden{&plan, &plan.type(i)};
    if (FullName(hidden) == full_name) return index.folder().Resolve(plan, hidden.type->self());
  }
  return std::nullopt;
}

// Conversion operators may share a key, so all members that have it are added.
bool AddMembers(UsedType& used, std::string_view key) {
  const Plan& plan = *used.definition.plan;
  const fb::Type& type = *used.definition.type;
  bool found = false;
  for (uint32_t i = 0; i < type.members().count(); ++i) {
    const fb::Member& member = plan.member(plan.member_index(type, i));
    const std::string_view name = plan.string(member.name());
    if (!key.starts_with(name)) continue;
    if (member.kind() < fb::MemberKind::Method
            ? key == name
            : key == SpellSignatureKey(plan, member, DeclaredNames(plan, type, &member))) {
      used.members.insert(&member);
      found = true;
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> ReadUsageFile(const std::filesystem::path& path, TypeIndex& index,
                                       Usage& usage) {
  const MappedFile file(path);
  std::string_view text(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

  std::vector<std::string> warnings;
  size_t number = 0;
  for (std::string_view line : Split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const std::string place = path.string() + ':' + std::to_string(++number) + ": ";
    if (number == 1 && line != kHeader) {
      throw std::runtime_error(place + "a usage file must start with " + Quote(kHeader));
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
    } else if (const auto type = FindType(index, fields[1], fields[2]); !type) {
      warnings.push_back(place + "the plans have no type " + Quote(fields[2]) + " in " +
                         Quote(fields[1]));
    } else if (UsedType& used = usage.Add(*type);
               kind == "member" && !AddMembers(used, fields[3])) {
      warnings.push_back(place + std::string(fields[2]) + " declares no " + Quote(fields[3]));
    }
  }
  return warnings;
}

}  // namespace zmeta::check
