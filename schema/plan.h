// The checked reader of one assembly's plan.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "schema/format.h"
#include "schema/sealed_file.h"

namespace zmeta {

// Every accessor checks the index that it is given, the checksums of what it returns and the enum
// values in it, and throws PlanError. None allocates. The bytes must outlive the Plan.
// Not thread-safe.
class Plan {
 public:
  // Takes the same time for any size. `file_name` is for messages.
  Plan(std::string file_name, std::span<const uint8_t> bytes);

  const SealedFile& file() const { return file_; }
  uint32_t format_version() const { return root_.format_version(); }

  // The planned assembly, then those that it refers to.
  std::span<const fb::Assembly> assemblies() const;
  const fb::Assembly& assembly(uint32_t index = 0) const { return file_.At(assemblies_, index); }
  std::string_view assembly_name(uint32_t index = 0) const {
    return string(assembly(index).name());
  }
  // The MVID that the linker gave to one of those. Null unless the plan knows the stripped Player.
  const fb::Mvid* linked_mvid(uint32_t index) const;

  uint32_t type_count() const { return static_cast<uint32_t>(types_.size()); }
  uint32_t type_ref_count() const { return static_cast<uint32_t>(type_refs_.size()); }
  uint32_t member_count() const { return static_cast<uint32_t>(members_.size()); }

  // The index of the type that scripts know by this name, or kAbsent. It may be an Internal one.
  uint32_t FindType(std::string_view full_name) const;
  const fb::Type& type(uint32_t index) const;
  const fb::TypeRef& type_ref(uint32_t index) const;

  // Which of the `wanted` bits of traits.h one of this plan's types has.
  uint32_t traits(const fb::Type& type, uint32_t wanted) const {
    if (type_traits_.empty()) return ProbeTraits(type, wanted);
    return file_.At(type_traits_, &type - types_.data()) & wanted;
  }
  // The same from the type's tables of names, for format 1. It cannot rule out aliases.
  uint32_t ProbeTraits(const fb::Type& type, uint32_t wanted) const;

  std::span<const fb::Interior> interiors() const;
  // That of one of this plan's types, or null.
  const fb::Interior* FindInterior(const fb::Type& type) const;

  // What a name means in a Type or in an Interior, or null.
  const fb::Group* FindGroup(const auto& owner, Scope scope, std::string_view name) const {
    return FindGroupIn(NamesOf(owner, scope), name);
  }
  const fb::Group& group(uint32_t index) const;
  // Calls `visit(const fb::Group&)` for each of their names, in no useful order.
  template <typename Visit>
  void ForEachGroup(const auto& owner, Scope scope, Visit visit) const {
    const fb::Range& table = NamesOf(owner, scope);
    for (const fb::Bucket& bucket : file_.Slice(buckets_, table.first(), table.count())) {
      if (bucket.index() != kAbsent) visit(group(bucket.index()));
    }
  }
  // Packed MemberRefs. A property has two, of which either may be kAbsent.
  std::span<const uint32_t> candidates(const fb::Group& group) const;

  // These two give a list of strings for one of this plan's types.
  std::span<const uint32_t> extension_classes(const fb::Type& type) const {
    return ListFor(type, root_.extension_classes());
  }
  std::span<const uint32_t> blacklisted_names(const fb::Type& type) const {
    return ListFor(type, root_.blacklisted_names());
  }

  // The index in the plan of a type's member at a position.
  uint32_t member_index(const fb::Type& type, uint32_t position) const;
  const fb::Member& member(uint32_t index) const;
  std::span<const fb::Parameter> parameters(const fb::Member& member) const;
  std::span<const fb::GenericParameter> generic_parameters(const fb::Type& type) const;
  std::span<const fb::GenericParameter> generic_parameters(const fb::Member& member) const;

  const fb::Constant& constant(uint32_t index) const;
  // Of a String, Decimal or Struct constant.
  std::string_view bytes(const fb::Constant& constant) const;
  const fb::MarshalRule& marshal_rule(uint32_t index) const;

  std::span<const uint32_t> list(uint32_t index) const;
  // The view's data() is NUL-terminated.
  std::string_view string(uint32_t offset) const { return file_.String(strings_, offset); }

  // For tools.
  std::string_view parameter_name(uint32_t member_index, uint32_t position) const;
  std::span<const fb::Omission> omissions() const;
  std::string_view note(uint32_t offset) const;

 private:
  static const fb::Range& NamesOf(const auto& owner, Scope scope) {
    return scope == Scope::kStatic ? owner.static_names() : owner.instance_names();
  }
  const fb::Group* FindGroupIn(const fb::Range& table, std::string_view name) const;
  std::span<const uint32_t> ListFor(const fb::Type& type,
                                    const flatbuffers::Vector<uint32_t>* by_type) const;
  void Require(bool holds, const char* otherwise) const {
    if (!holds) [[unlikely]]
      file_.FailAsInvalid(otherwise);
  }

  SealedFile file_;
  const fb::Plan& root_;
  std::span<const fb::Assembly> assemblies_;
  std::span<const fb::Bucket> type_names_;
  std::span<const fb::Type> types_;
  std::span<const fb::TypeRef> type_refs_;
  std::span<const fb::Bucket> buckets_;
  std::span<const fb::Group> groups_;
  std::span<const uint32_t> candidates_;
  std::span<const fb::Member> members_;
  std::span<const fb::Parameter> parameters_;
  std::span<const fb::Constant> constants_;
  std::span<const uint32_t> lists_;
  std::span<const char> strings_;
  std::span<const uint32_t> type_traits_;  // Empty in format 1.
};

}  // namespace zmeta
