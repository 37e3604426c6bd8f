// The types that one assembly defines or forwards, and which of them its plan lists.
#pragma once

#include <cstdint>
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

  const Assembly* assembly;
  metadata::TypeDef row;
  const Definition* enclosing = nullptr;
  std::string full_name;

  // The rest is set only if the plan lists the type.

  // Its place among the plan's types. Other plans rely on it, so no option may change it.
  uint32_t index = kAbsent;
  // Otherwise it is listed because a public type derives from it.
  bool is_public = false;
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

// Reads no other assembly.
class TypeDirectory {
 public:
  TypeDirectory(const Assembly& assembly, Allowance& allowance);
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

 private:
  void ReadDefinitions();
  void ReadForwarders();
  void ListPublicTypes();
  void ListHiddenBases();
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
};

}  // namespace zmeta::planner
