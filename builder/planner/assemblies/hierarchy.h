// Base classes and interfaces, with generic arguments substituted.
#pragma once

#include <unordered_map>
#include <vector>

#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/assemblies/type_pool.h"

namespace zmeta::planner {

// As Type and Interior in zmeta.fbs describe them.
struct Ancestry {
  TypeList lineage;
  TypeList interfaces;
  TypeList internal_interfaces;
  std::vector<Omission> omissions;
};

// Every walk starts afresh from the type that is asked about. Where a cycle or a limit cuts it
// therefore never depends on which other plans the same build makes.
class Hierarchy {
 public:
  explicit Hierarchy(Resolver& resolver) : resolver_(resolver) {}

  const Ancestry& AncestryOf(const Definition& type);

  // The definitions whose members `type` has: those that it inherits from, then itself.
  std::vector<const Definition*> SourcesOf(const Definition& type);

 private:
  // What a definition itself names, in its own terms.
  struct Supertypes {
    const Type* base = nullptr;
    TypeList interfaces;
    TypeList internal_interfaces;  // Those that the default dialect must not meet.
    std::string why_no_base;       // Empty unless it has one that cannot be used.
    std::vector<Omission> omissions;
  };

  const Supertypes& SupertypesOf(const Definition& type);
  TypeList BaseClassesOf(const Definition& type, std::vector<Omission>& omissions);
  TypeList InterfacesOf(const Definition& type, const TypeList& lineage,
                        TypeList Supertypes::*which);
  void AddInterfaces(const TypeList& declared, const Definition& type, const TypeList* arguments,
                     std::vector<const Definition*>& path, TypeList& found);

  Resolver& resolver_;
  std::unordered_map<const Definition*, Supertypes> supertypes_;
  std::unordered_map<const Definition*, Ancestry> ancestries_;
};

// Structs and enums have a lineage, but take no members from it.
inline bool InheritsMembers(const Definition& type) { return type.kind >= fb::TypeKind::String; }

}  // namespace zmeta::planner
