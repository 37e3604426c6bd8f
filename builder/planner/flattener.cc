#include "builder/planner/flattener.h"

#include <algorithm>
#include <utility>

namespace zmeta::planner {
namespace {

using fb::GroupKind;

// Bounds the search for a replaced method, which is linear.
constexpr size_t kMaxOverloads = 4096;

bool IsCalledByName(const Member& member) {
  return member.role == Role::kMethod || member.role == Role::kConstructor;
}

bool IsConversion(const Member& method) {
  return method.name == "op_Implicit" || method.name == "op_Explicit";
}

}  // namespace

FlatMembers Flattener::Flatten(const Definition& type) {
  FlatMembers flat =
      FlattenScopes(type, [](const Candidate& candidate, const Definition& /*source*/) {
        return candidate.member->access == Access::kPublic;
      });
  AddHiddenImplementations(flat.instances.blacklisted_names);
  return flat;
}

FlatMembers Flattener::FlattenInterior(const Definition& type, const FlatMembers& exterior) {
  const auto is_usable = [&](const Candidate& candidate, const Definition& source) {
    const Access access = candidate.member->access;
    return access != Access::kPublic &&
           (source.may_open || access == Access::kProtected ||
            (access == Access::kInternal && source.assembly == type.assembly));
  };
  // The call of a base's method must not get around whatever hides that method. So a draft first
  // tells which methods scripts may call.
  const FlatMembers draft = FlattenScopes(type, is_usable);
  std::vector<Candidate> callable;
  AppendCandidates(exterior, callable);
  AppendCandidates(draft, callable);
  return FlattenScopes(type, [&](const Candidate& candidate, const Definition& source) {
    return is_usable(candidate, source) && !IsBaseCallOfHidden(candidate, callable);
  });
}

void Flattener::AppendCandidates(const FlatMembers& flat, std::vector<Candidate>& candidates) {
  for (const NameTable* table : {&flat.statics, &flat.instances, &flat.constructors}) {
    for (const uint32_t packed : table->candidates) {
      if (packed == kAbsent) continue;
      const MemberRef place = MemberRef::Unpack(packed);
      const Declarations& declared = members_.DeclarationsOf(SourceAt(place.depth));
      candidates.push_back({&declared.members[place.position], place});
    }
  }
}

bool Flattener::IsBaseCallOfHidden(const Candidate& candidate,
                                   const std::vector<Candidate>& callable) {
  const std::string_view name = candidate.member->name;
  if (!name.starts_with(kBaseCallPrefix)) return false;
  const std::string_view target = name.substr(name.rfind(' ') + 1);
  return std::ranges::none_of(callable, [&](const Candidate& other) {
    return other.member->name == target && HaveSameParameters(other, candidate);
  });
}

// The type that declares such a method may hide it, and so may each heir on the way here.
void Flattener::AddHiddenImplementations(std::set<std::string_view>& names) {
  const std::vector<const Definition*> sources = hierarchy_.SourcesOf(*type_);
  for (auto owner = sources.begin(); owner != sources.end(); ++owner) {
    for (const Member& method : members_.DeclarationsOf(**owner).implementations) {
      const std::string_view name = WithoutInterface(method.name);
      const std::string_view owner_name = WithoutInterface(method.owner_name);
      const auto hides_it = [&](const Definition* heir) {
        return selection_.BlackListOf(*heir).Names(*(*owner)->assembly, method) ||
               (selection_.ExposureOf(*heir) != Exposure::kExcluded &&
                selection_.Excludes(*heir, name, owner_name));
      };
      if (!method.is_blacklisted && std::none_of(owner, sources.end(), hides_it)) continue;
      names.insert(name);
      if (!owner_name.empty()) names.insert(owner_name);
    }
  }
}

const Definition& Flattener::SourceAt(size_t depth) const {
  return depth == lineage_->size() ? *type_ : *(*lineage_)[depth]->definition;
}

template <typename Wanted>
FlatMembers Flattener::FlattenScopes(const Definition& type, Wanted wanted) {
  const auto where = [&](auto is_in_scope) {
    return [=](const Candidate& candidate, const Definition& source) {
      return is_in_scope(*candidate.member) && wanted(candidate, source);
    };
  };
  type_ = &type;
  lineage_ = &hierarchy_.AncestryOf(type).lineage;
  is_partial_ = selection_.ExposureOf(type) == Exposure::kPartial;

  const bool inherits = InheritsMembers(type);
  FlatMembers flat;
  flat.statics = FlattenScope(inherits && type.kind != fb::TypeKind::Interface,
                              where([](const Member& member) { return member.is_static(); }));
  flat.instances = FlattenScope(inherits, where([](const Member& member) {
                                  return !member.is_static() && member.role != Role::kConstructor;
                                }));
  flat.constructors = FlattenScope(
      false, where([](const Member& member) { return member.role == Role::kConstructor; }));
  flat.omissions = std::exchange(omissions_, {});
  return flat;
}

template <typename Wanted>
NameTable Flattener::FlattenScope(bool with_inherited, Wanted wanted) {
  const auto own_depth = static_cast<uint32_t>(lineage_->size());
  for (uint32_t depth = with_inherited ? 0 : own_depth; depth <= own_depth; ++depth) {
    const Definition& source = SourceAt(depth);
    const std::vector<Member>& declared = members_.DeclarationsOf(source).members;
    const std::vector<Entry*>& entries = EntriesOf(declared);
    for (uint32_t position = 0; position < declared.size(); ++position) {
      const Candidate candidate{
          &declared[position], {depth, position}, declared[position].is_blacklisted};
      if (!wanted(candidate, source)) continue;
      Entry& entry = Use(*entries[position]);
      IsCalledByName(*candidate.member) ? AddMethod(entry, candidate) : AddData(entry, candidate);
    }
    Hide(selection_.BlackListOf(source));
  }
  return TakeTable();
}

const std::vector<Flattener::Entry*>& Flattener::EntriesOf(const std::vector<Member>& declared) {
  std::vector<Entry*>& entries = entries_of_members_[&declared];
  if (entries.empty()) {
    entries.reserve(declared.size());
    for (const Member& member : declared) {
      const bool is_property = member.role == Role::kGetter || member.role == Role::kSetter;
      const bool is_renamed_field = member.role == Role::kField && !member.alias.empty();
      entries.push_back(&EntryFor(is_property        ? member.owner_name
                                  : is_renamed_field ? member.alias
                                                     : member.name));
    }
  }
  return entries;
}

Flattener::Entry& Flattener::EntryFor(std::string_view name) {
  Entry& entry = entries_[name];
  entry.name = name;
  return entry;
}

Flattener::Entry& Flattener::Use(Entry& entry) {
  if (!entry.is_in_use) {
    entry.is_in_use = true;
    in_use_.push_back(&entry);
  }
  return entry;
}

void Flattener::AddData(Entry& entry, Candidate candidate) {
  const Member& member = *candidate.member;
  const bool is_field = member.role == Role::kField;
  const bool is_same_type = !entry.candidates.empty() && entry.depth == candidate.place.depth;
  if (is_same_type && entry.kind == GroupKind::Methods) return;

  if (!is_field && entry.kind == GroupKind::Property && (is_same_type || member.is_override)) {
    std::erase_if(entry.candidates, [&](const Candidate& other) {
      if (other.member->role != member.role) return false;
      candidate.is_hidden |= other.is_hidden;
      return true;
    });
  } else {
    entry.candidates.clear();
  }
  entry.kind = is_field ? GroupKind::Field : GroupKind::Property;
  entry.depth = candidate.place.depth;
  entry.candidates.push_back(candidate);
}

void Flattener::AddMethod(Entry& named, Candidate candidate) {
  const Member& method = *candidate.member;
  Entry* entry = &named;
  RemoveReplaced(*entry, candidate);
  for (Entry* aliased : aliased_) {
    if (RemoveReplaced(*aliased, candidate) && method.is_override) entry = aliased;
  }
  if (!method.alias.empty()) {
    entry = &Use(EntryFor(method.alias));
    if (std::ranges::find(aliased_, entry) == aliased_.end()) {
      aliased_.push_back(entry);
    }
  }

  if (entry->kind != GroupKind::Methods) entry->candidates.clear();
  entry->kind = GroupKind::Methods;
  entry->depth = candidate.place.depth;
  if (entry->candidates.size() == kMaxOverloads) {
    omissions_.push_back({Concat("an overload of ", type_->full_name, ".", entry->name),
                          "there are more than 4096"});
    return;
  }
  // Keeps the most derived type's first, and each type's in the order of declaration.
  const auto first_inherited = std::ranges::find_if(
      entry->candidates, [&](const Candidate& other) { return other.place.depth < entry->depth; });
  entry->candidates.insert(first_inherited, candidate);
}

bool Flattener::RemoveReplaced(Entry& entry, Candidate& replacement) {
  if (entry.kind != GroupKind::Methods) return false;
  return std::erase_if(entry.candidates, [&](const Candidate& other) {
           const bool is_replaced =
               other.place.depth < replacement.place.depth && HaveSameSignature(other, replacement);
           replacement.is_hidden |=
               is_replaced && other.is_hidden && replacement.member->is_override;
           return is_replaced;
         }) > 0;
}

// Applies a type's list to all that the type has, which is what has been laid down so far.
void Flattener::Hide(const BlackList& black_list) {
  if (black_list.empty()) return;
  for (Entry* entry : in_use_) {
    for (Candidate& candidate : entry->candidates) {
      const Definition& owner = SourceAt(candidate.place.depth);
      candidate.is_hidden |= black_list.Names(*owner.assembly, *candidate.member);
    }
  }
}

bool Flattener::HaveSameSignature(const Candidate& a, const Candidate& b) {
  return a.member->name == b.member->name && HaveSameParameters(a, b);
}

// The result of a conversion counts as one of them.
bool Flattener::HaveSameParameters(const Candidate& a, const Candidate& b) {
  const Member& first = *a.member;
  const Member& second = *b.member;
  if (first.parameters.size() != second.parameters.size() ||
      first.generic_parameters.size() != second.generic_parameters.size()) {
    return false;
  }
  const auto is_same_type = [&](const Type* in_first, const Type* in_second) {
    const Type* type = InOwnTerms(in_first, a.place.depth);
    return type != nullptr && type == InOwnTerms(in_second, b.place.depth);
  };
  const auto is_same_parameter = [&](const Parameter& x, const Parameter& y) {
    return x.flags.Has(fb::ParameterFlags::ByRef) == y.flags.Has(fb::ParameterFlags::ByRef) &&
           is_same_type(x.type, y.type);
  };
  return std::equal(first.parameters.begin(), first.parameters.end(), second.parameters.begin(),
                    is_same_parameter) &&
         (!IsConversion(first) || is_same_type(first.type, second.type));
}

// Null if the result is too large to be any planned signature's type.
const Type* Flattener::InOwnTerms(const Type* type, uint32_t depth) {
  if (depth == lineage_->size()) return type;
  try {
    return pool_.Substitute(type, (*lineage_)[depth]->parts);
  } catch (const Unbindable&) {
    return nullptr;
  }
}

bool Flattener::IsSelected(const Candidate& candidate) {
  const Member& member = *candidate.member;
  if (candidate.is_hidden) return false;
  if (is_partial_ && !selection_.Includes(*type_, member.name, member.owner_name)) return false;
  if (!selection_.has_exclusions()) return true;
  if (OverridesExcluded(candidate)) return false;
  // A pattern may name an inherited member through any type that it passed on the way here.
  for (size_t depth = candidate.place.depth + 1; depth <= lineage_->size(); ++depth) {
    const Definition& heir = SourceAt(depth);
    if (selection_.ExposureOf(heir) != Exposure::kExcluded &&
        selection_.Excludes(heir, member.name, member.owner_name)) {
      return false;
    }
  }
  return true;
}

// Whoever wrote the patterns may not know of an override that is not public, or is in such a class.
bool Flattener::OverridesExcluded(const Candidate& candidate) {
  const Member& member = *candidate.member;
  if (!member.is_override || !InheritsMembers(*type_) ||
      (member.access == Access::kPublic && type_->is_in_both_dialects())) {
    return false;
  }
  const auto has_its_name = [&](metadata::MethodDef other) { return other.name() == member.name; };
  for (uint32_t depth = 0; depth < candidate.place.depth; ++depth) {
    const Definition& base = *(*lineage_)[depth]->definition;
    const bool is_excluded =
        selection_.ExposureOf(base) == Exposure::kExcluded
            ? base.assembly->Reading([&] {
                const auto methods = base.row.methods();
                return std::any_of(methods.begin(), methods.end(), has_its_name);
              })
            : selection_.Excludes(base, member.name, member.owner_name);
    if (is_excluded) return true;
  }
  return false;
}

NameTable Flattener::TakeTable() {
  NameTable table;
  table.groups.reserve(in_use_.size());
  table.candidates.reserve(2 * in_use_.size());
  for (Entry* entry : in_use_) {
    for (const Candidate& candidate : entry->candidates) {
      if (!candidate.is_hidden) continue;
      const Member& member = *candidate.member;
      table.blacklisted_names.insert({entry->name, member.name});
      if (!member.owner_name.empty()) table.blacklisted_names.insert(member.owner_name);
    }
    std::erase_if(entry->candidates, [&](const Candidate& other) { return !IsSelected(other); });
    if (!entry->candidates.empty()) {
      const auto first = static_cast<uint32_t>(table.candidates.size());
      if (entry->kind == GroupKind::Property) table.candidates.resize(first + 2, kAbsent);
      for (const Candidate& candidate : entry->candidates) {
        const uint32_t reference = candidate.place.Pack();
        if (entry->kind == GroupKind::Property) {
          table.candidates[first + (candidate.member->role == Role::kSetter ? 1 : 0)] = reference;
        } else {
          table.candidates.push_back(reference);
          table.has_aliases |= !aliased_.empty() && candidate.member->name != entry->name;
        }
      }
      const auto count = static_cast<uint32_t>(table.candidates.size()) - first;
      table.groups.push_back({entry->name, entry->kind, first, count});
    }
    entry->candidates.clear();
    entry->is_in_use = false;
  }
  in_use_.clear();
  aliased_.clear();
  return table;
}

}  // namespace zmeta::planner
