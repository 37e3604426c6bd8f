#include "builder/planner/xlua_lists.h"

#include "builder/planner/assemblies/attributes.h"
#include "builder/planner/assemblies/row_spelling.h"

namespace zmeta::planner {
namespace {

Attributes AttributesOfType(const Definition& type) {
  return type.assembly->Reading([&] { return Attributes(type.row.custom_attributes()); });
}

}  // namespace

void BlackList::Add(const FileRule& entry) {
  signatures_[entry.member].insert(entry.signature ? std::string_view(*entry.signature) : "");
}

bool BlackList::Names(const Assembly& assembly, const Member& member) const {
  const auto has_entry = [&](std::string_view name) {
    const auto found = signatures_.find(name);
    if (found == signatures_.end()) return false;
    if (found->second.contains("")) return true;
    return member.role != Role::kField && assembly.Reading([&] {
      const metadata::Image& image = assembly.image();
      return found->second.contains(
          SpellParameters(image, image.Get<metadata::MethodDef>(member.token)));
    });
  };
  const auto has_either_spelling = [&](std::string_view name) {
    return has_entry(name) || has_entry(WithoutInterface(name));
  };
  return has_either_spelling(member.name) || has_either_spelling(member.owner_name);
}

XLuaLists::XLuaLists(const std::vector<FileRule>& rules, const AssemblySet& assemblies) {
  for (const FileRule& rule : rules) {
    const Assembly* assembly = rule.is_list_entry() ? assemblies.Find(rule.assembly) : nullptr;
    if (assembly == nullptr) continue;
    Entries& entries = entries_[assembly][rule.type];
    entries.is_marked |= rule.kind == FileRule::Kind::kLuaCallCSharp;
    entries.may_open |= rule.kind == FileRule::Kind::kPrivateAccessible;
    if (rule.kind == FileRule::Kind::kBlackList) entries.black_list.Add(rule);
  }
}

bool XLuaLists::MayOpen(const Definition& type) const {
  return EntriesOf(type).may_open || AttributesOfType(type).hotfix;
}

bool XLuaLists::IsMarked(const Definition& type) const {
  return EntriesOf(type).is_marked || AttributesOfType(type).marked;
}

const XLuaLists::Entries& XLuaLists::EntriesOf(const Definition& type) const {
  static const Entries kNone;
  const auto assembly = entries_.find(type.assembly);
  if (assembly == entries_.end()) return kNone;
  const auto found = assembly->second.find(type.full_name);
  return found == assembly->second.end() ? kNone : found->second;
}

}  // namespace zmeta::planner
