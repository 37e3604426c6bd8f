#include "schema/plan.h"

#include <algorithm>
#include <utility>

#include "schema/hash.h"
#include "schema/traits.h"

namespace zmeta {

using fb::TypeKind;

Plan::Plan(std::string file_name, std::span<const uint8_t> bytes)
    : file_(std::move(file_name), bytes, kPlanIdentifier),
      root_(file_.OpenRoot<fb::Plan>()),
      assemblies_(file_.Section<fb::Assembly>(root_.assemblies())),
      type_names_(file_.Section<fb::Bucket>(root_.type_names())),
      types_(file_.Section<fb::Type>(root_.types())),
      type_refs_(file_.Section<fb::TypeRef>(root_.type_refs())),
      buckets_(file_.Section<fb::Bucket>(root_.buckets())),
      groups_(file_.Section<fb::Group>(root_.groups())),
      candidates_(file_.Section<uint32_t>(root_.candidates())),
      members_(file_.Section<fb::Member>(root_.members())),
      parameters_(file_.Section<fb::Parameter>(root_.parameters())),
      constants_(file_.Section<fb::Constant>(root_.constants())),
      lists_(file_.Section<uint32_t>(root_.lists())),
      strings_(file_.Section<char>(root_.strings())) {
  Require(!assemblies_.empty(), "it names no assembly");
  if (format_version() == 1) return;
  Require(root_.type_traits() != nullptr, "it lacks its types' traits");
  type_traits_ = file_.Section<uint32_t>(root_.type_traits());
  Require(type_traits_.size() == types_.size(), "its types and their traits differ in number");
}

std::span<const fb::Assembly> Plan::assemblies() const {
  return file_.Slice(assemblies_, 0, assemblies_.size());
}

const fb::Mvid* Plan::linked_mvid(uint32_t index) const {
  if (root_.linked_mvids() == nullptr) return nullptr;
  return &file_.At(file_.Section<fb::Mvid>(root_.linked_mvids()), index);
}

uint32_t Plan::FindType(std::string_view full_name) const {
  return ProbeHashTable(
      static_cast<uint32_t>(type_names_.size()), HashName(full_name),
      [&](uint32_t place) -> const fb::Bucket& { return file_.At(type_names_, place); },
      [&](uint32_t index) { return string(file_.At(types_, index).full_name()) == full_name; });
}

const fb::Type& Plan::type(uint32_t index) const {
  const fb::Type& type = file_.At(types_, index);
  Require(NamesDefinition(type.kind()), "a type has an unknown kind");
  Require(type.kind() == TypeKind::Enum
              ? type.storage() >= TypeKind::Boolean && type.storage() <= TypeKind::UIntPtr
              : type.storage() == type.kind(),
          "a type has the wrong storage");
  Require(type.enclosing() == kAbsent || type.enclosing() < index,
          "a type lies before the one that encloses it");
  Require(uint64_t{type.members().first()} + type.members().count() <= members_.size(),
          "a type's members are out of range");
  return type;
}

const fb::TypeRef& Plan::type_ref(uint32_t index) const {
  const fb::TypeRef& ref = file_.At(type_refs_, index);
  Require(ref.kind() <= TypeKind::MAX, "a type reference has an unknown kind");
  Require(ref.kind() != TypeKind::Array || (ref.rank() >= 1 && ref.rank() <= kMaxArrayRank),
          "an array has an impossible rank");
  if (ref.kind() >= TypeKind::Vector && ref.kind() <= TypeKind::Pointer) {
    Require(ref.index() < index, "a type reference lies before its element");
  }
  for (const uint32_t argument : list(ref.arguments())) {
    Require(argument < index, "a type reference lies before its argument");
  }
  return ref;
}

uint32_t Plan::ProbeTraits(const fb::Type& type, uint32_t wanted) const {
  const auto has_methods = [&](Scope scope, std::string_view name) {
    const fb::Group* group = FindGroup(type, scope, name);
    return group != nullptr && group->kind() == fb::GroupKind::Methods;
  };
  return traits::OfNames(wanted, has_methods) | (wanted & traits::kAliases);
}

std::span<const fb::Interior> Plan::interiors() const {
  if (root_.interiors() == nullptr) return {};
  const auto section = file_.Section<fb::Interior>(root_.interiors());
  return file_.Slice(section, 0, section.size());
}

const fb::Interior* Plan::FindInterior(const fb::Type& type) const {
  const auto index = static_cast<uint32_t>(&type - types_.data());
  const std::span<const fb::Interior> all = interiors();
  const auto found = std::partition_point(
      all.begin(), all.end(), [&](const fb::Interior& each) { return each.type() < index; });
  return found != all.end() && found->type() == index ? &*found : nullptr;
}

const fb::Group* Plan::FindGroupIn(const fb::Range& table, std::string_view name) const {
  const uint32_t found = ProbeHashTable(
      table.count(), HashName(name),
      [&](uint32_t place) -> const fb::Bucket& {
        return file_.At(buckets_, uint64_t{table.first()} + place);
      },
      [&](uint32_t index) { return string(group(index).name()) == name; });
  return found == kAbsent ? nullptr : &groups_[found];
}

const fb::Group& Plan::group(uint32_t index) const {
  const fb::Group& group = file_.At(groups_, index);
  Require((group.kind() == fb::GroupKind::Field && group.count() == 1) ||
              (group.kind() == fb::GroupKind::Property && group.count() == 2) ||
              (group.kind() == fb::GroupKind::Methods && group.count() >= 1),
          "a group's kind and size disagree");
  return group;
}

std::span<const uint32_t> Plan::candidates(const fb::Group& group) const {
  // A lone reference is the record's second word, `target`.
  if (group.count() == 1) return {reinterpret_cast<const uint32_t*>(&group) + 1, 1};
  return file_.Slice(candidates_, group.target(), group.count());
}

std::span<const uint32_t> Plan::ListFor(const fb::Type& type,
                                        const flatbuffers::Vector<uint32_t>* by_type) const {
  if (by_type == nullptr) return {};
  return list(file_.At(file_.Section<uint32_t>(by_type), &type - types_.data()));
}

uint32_t Plan::member_index(const fb::Type& type, uint32_t position) const {
  Require(position < type.members().count(), "a member reference is out of range");
  return type.members().first() + position;
}

const fb::Member& Plan::member(uint32_t index) const {
  const fb::Member& member = file_.At(members_, index);
  Require(member.kind() <= fb::MemberKind::MAX, "a member has an unknown kind");
  return member;
}

std::span<const fb::Parameter> Plan::parameters(const fb::Member& member) const {
  return file_.Slice(parameters_, member.parameters(), member.parameter_count());
}

std::span<const fb::GenericParameter> Plan::generic_parameters(const fb::Type& type) const {
  const fb::Range& range = type.generic_parameters();
  if (range.count() == 0) return {};
  return file_.Slice(file_.Section<fb::GenericParameter>(root_.generic_parameters()), range.first(),
                     range.count());
}

std::span<const fb::GenericParameter> Plan::generic_parameters(const fb::Member& member) const {
  if (member.generic_arity() == 0) return {};
  return file_.Slice(file_.Section<fb::GenericParameter>(root_.generic_parameters()),
                     member.detail(), member.generic_arity());
}

const fb::Constant& Plan::constant(uint32_t index) const {
  const fb::Constant& constant = file_.At(constants_, index);
  Require(constant.kind() <= TypeKind::Struct || constant.kind() == TypeKind::String,
          "a constant has an unknown kind");
  return constant;
}

std::string_view Plan::bytes(const fb::Constant& constant) const {
  return {file_.Slice(strings_, constant.low(), constant.high()).data(), constant.high()};
}

const fb::MarshalRule& Plan::marshal_rule(uint32_t index) const {
  const auto& rule = file_.At(file_.Section<fb::MarshalRule>(root_.marshal_rules()), index);
  Require(rule.kind() <= fb::MarshalKind::MAX, "a marshal rule has an unknown kind");
  return rule;
}

std::span<const uint32_t> Plan::list(uint32_t index) const {
  if (index == 0) return {};
  return file_.Slice(lists_, uint64_t{index} + 1, file_.At(lists_, index));
}

std::string_view Plan::parameter_name(uint32_t member_index, uint32_t position) const {
  const uint64_t first = file_.At(file_.Section<uint32_t>(root_.member_notes()), member_index);
  return note(file_.At(file_.Section<uint32_t>(root_.parameter_names()), first + position));
}

std::span<const fb::Omission> Plan::omissions() const {
  const auto section = file_.Section<fb::Omission>(root_.omissions());
  return file_.Slice(section, 0, section.size());
}

std::string_view Plan::note(uint32_t offset) const {
  return file_.String(file_.Section<char>(root_.note_strings()), offset);
}

}  // namespace zmeta
