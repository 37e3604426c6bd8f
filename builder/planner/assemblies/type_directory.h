// The types that one assembly defines or forwards, and which of them its plan lists.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/metadata/image.h"
#include "builder/planner/assemblies/allowance.h"
#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/error.h"
#include "schema/format.h"

namespace zmeta::planner {

// One TypeDef.
struct Definition {
  Definition(const Assembly& owner, metadata::TypeDef type) : assembly(&owner), row(type) {}

  bool is_listed() const { return index != kAbsent; }
  bool is_sealed() const { return (row.flags() & metadata::TypeAttributes::kSealed) != 0; }
  // Whether it is nested, and is not a public member of the type around it.
  bool is_enclosed() const {
    return enclosing != nullptr && row.visibility() != metadata::TypeAttributes::kNestedPublic;
  }
  // Whether the default dialect meets the type or its members. If so, what is public of it must
  // mention only public types.
  bool is_in_both_dialects() const { return is_public || is_base_of_public; }

  const Assembly* assembly;
  metadata::TypeDef row;
  const Definition* enclosing = nullptr;
  std::string full_name;

  // The rest is set only if the plan lists the type.

  // Its place among the plan's types. Other plans rely on it, so no pattern may change it.
  uint32_t index = kAbsent;
  bool is_public = false;
  // A type that is not public is listed for one of these two reasons, or for both.
  bool is_base_of_public = false;
  bool is_internal = false;  // The xLua dialect shows it.
  bool may_open = false;     // By xlua.private_accessible.
  bool is_stack_only = false;
  fb::TypeKind kind = fb::TypeKind::Class;
  fb::TypeKind storage = fb::TypeKind::Class;
  uint32_t arity = 0;
};

// "A.B.Outer+Inner", for a TypeDef, TypeRef or ExportedType.
std::string FullNameOf(const metadata::Image& image, metadata::Token type);

// The kind of a type that signatures and constants write as a single byte.
fb::TypeKind KindOfPrimitive(metadata::ElementType type);

// The full name of the core library's type of a kind that has only one.
std::string_view NameOfKind(fb::TypeKind kind);

// Whether the assembly refers to ZLua, or is one of those that Unity makes of loose scripts.
bool BelongsToGame(const Assembly& assembly);

// What a game's xLua configuration says of a type that need not be listed yet.
struct TypeMarks {
  std::function<bool(const Definition&)> may_open;
  std::function<bool(const Definition&)> is_marked;
};

// Reads no other assembly.
//
// Types that are not public would double the plans of the class library and the engine. So only a
// game's own assembly lists them all. Any other lists those that are marked, and those that an
// openable type needs.
class TypeDirectory {
 public:
  TypeDirectory(const Assembly& assembly, const TypeMarks& marks, Allowance& allowance);
  TypeDirectory(const TypeDirectory&) = delete;
  TypeDirectory& operator=(const TypeDirectory&) = delete;

  const Definition& At(metadata::Token type_def) const { return definitions_[type_def.row - 1]; }
  const Definition* Find(std::string_view full_name) const;

  // In order of Definition::index.
  const std::vector<const Definition*>& listed() const { return listed_; }
  // Public types that cannot be listed.
  const std::vector<Omission>& omissions() const { return omissions_; }

  struct Forwarder {
    std::string full_name;
    const Assembly::Reference* destination;  // Null if the type lies in another module.
  };
  const std::vector<Forwarder>& forwarders() const { return forwarders_; }
  const Forwarder* FindForwarder(std::string_view full_name) const;

  // Whether this is where System.Object is defined.
  bool is_core_library() const { return is_core_library_; }
  bool belongs_to_game() const { return belongs_to_game_; }

 private:
  void ReadDefinitions();
  void ReadForwarders();
  void ListPublicTypes();
  void ListHiddenBases();
  void ListInternalTypes(const TypeMarks& marks);
  void ListInternal(Definition& definition);
  void ListMentioned(metadata::Token type);
  void ListMentioned(const metadata::TypeSig& signature);
  void List(Definition& definition);
  fb::TypeKind KindOf(const Definition& definition) const;

  const Assembly& assembly_;
  Allowance& allowance_;
  std::vector<Definition> definitions_;  // By row.
  std::unordered_map<std::string_view, const Definition*> by_name_;
  std::vector<const Definition*> listed_;
  std::vector<Omission> omissions_;
  std::vector<Forwarder> forwarders_;
  std::unordered_map<std::string_view, const Forwarder*> forwarders_by_name_;
  bool is_core_library_ = false;
  bool belongs_to_game_;
};

}  // namespace zmeta::planner
