#include "builder/planner/assemblies/hierarchy.h"

#include <algorithm>
#include <string>
#include <utility>

namespace zmeta::planner {
namespace {

constexpr size_t kMaxBaseClasses = 255;
constexpr size_t kMaxInterfaces = 1024;
static_assert(kMaxBaseClasses < MemberRef::kMaxDepth && kMaxInterfaces < MemberRef::kMaxDepth);

template <typename T>
bool Contains(const std::vector<const T*>& list, const T* item) {
  return std::ranges::find(list, item) != list.end();
}

}  // namespace

const Hierarchy::Supertypes& Hierarchy::SupertypesOf(const Definition& type) {
  const auto [place, is_new] = supertypes_.try_emplace(&type);
  Supertypes& supertypes = place->second;
  if (!is_new) return supertypes;
  Allowance& allowance = resolver_.AllowanceOf(*type.assembly);
  const auto add = [&](TypeList& list, metadata::InterfaceImpl row, const Context& context) {
    const Type* implemented = resolver_.Resolve(row.interface_type(), context);
    if (implemented->kind == fb::TypeKind::Interface) list.push_back(implemented);
  };
  type.assembly->Reading([&] {
    try {
      supertypes.base = resolver_.ResolveBase(type);
    } catch (const Unbindable& cause) {
      supertypes.why_no_base = cause.what();
      allowance.Charge(supertypes.why_no_base.size());
    }
    for (const metadata::InterfaceImpl row : type.row.interfaces()) {
      try {
        add(supertypes.interfaces, row, {type});
      } catch (const NotPublic&) {
        try {
          add(supertypes.internal_interfaces, row, {.type = type, .is_only_in_xlua = true});
        } catch (const Unbindable&) {
          continue;  // That is the type's own affair.
        }
      } catch (const Unbindable& cause) {
        supertypes.omissions.push_back({"an interface of " + type.full_name, cause.what()});
        allowance.Charge(supertypes.omissions.back());
      }
    }
  });
  return supertypes;
}

TypeList Hierarchy::BaseClassesOf(const Definition& type, std::vector<Omission>& omissions) {
  TypeList bases;
  try {
    for (const Definition* derived = &type;; derived = bases.back()->definition) {
      const Supertypes& supertypes = SupertypesOf(*derived);
      if (!supertypes.why_no_base.empty()) {
        omissions.push_back({"a base class of " + type.full_name, supertypes.why_no_base});
      }
      const Type* base = supertypes.base;
      if (base == nullptr) break;
      if (bases.size() == kMaxBaseClasses) {
        throw Unbindable("they form a cycle, or there are more than 255");
      }
      bases.push_back(bases.empty() ? base
                                    : resolver_.pool().Substitute(base, bases.back()->parts));
    }
  } catch (const Unbindable& cause) {
    omissions.push_back({"the base classes of " + type.full_name, cause.what()});
    return {};
  }
  std::ranges::reverse(bases);
  return bases;
}

// Appends each interface after those that it extends. Null `arguments` leave the terms as they are.
void Hierarchy::AddInterfaces(const TypeList& declared, const Definition& type,
                              const TypeList* arguments, std::vector<const Definition*>& path,
                              TypeList& found) {
  if (Contains(path, &type)) throw Unbindable(type.full_name, " extends itself");
  path.push_back(&type);
  for (const Type* implemented : declared) {
    if (arguments != nullptr) implemented = resolver_.pool().Substitute(implemented, *arguments);
    if (Contains(found, implemented)) continue;
    if (found.size() + path.size() > kMaxInterfaces) throw Unbindable("there are more than 1024");
    const Definition& definition = *implemented->definition;
    AddInterfaces(SupertypesOf(definition).interfaces, definition, &implemented->parts, path,
                  found);
    found.push_back(implemented);
  }
  path.pop_back();
}

TypeList Hierarchy::InterfacesOf(const Definition& type, const TypeList& lineage,
                                 TypeList Supertypes::*which) {
  TypeList found;
  std::vector<const Definition*> path;
  for (const Type* base : lineage) {
    const Definition& definition = *base->definition;
    AddInterfaces(SupertypesOf(definition).*which, definition, &base->parts, path, found);
  }
  AddInterfaces(SupertypesOf(type).*which, type, nullptr, path, found);
  return found;
}

const Ancestry& Hierarchy::AncestryOf(const Definition& type) {
  const auto [place, is_new] = ancestries_.try_emplace(&type);
  Ancestry& ancestry = place->second;
  if (!is_new) return ancestry;

  ancestry.omissions = SupertypesOf(type).omissions;
  ancestry.lineage = BaseClassesOf(type, ancestry.omissions);
  try {
    ancestry.interfaces = InterfacesOf(type, ancestry.lineage, &Supertypes::interfaces);
    for (const Type* each :
         InterfacesOf(type, ancestry.lineage, &Supertypes::internal_interfaces)) {
      if (!Contains(ancestry.interfaces, each)) ancestry.internal_interfaces.push_back(each);
    }
  } catch (const Unbindable& cause) {
    ancestry.omissions.push_back({"the interfaces of " + type.full_name, cause.what()});
  }
  if (type.kind == fb::TypeKind::Interface) ancestry.lineage = ancestry.interfaces;
  for (const Omission& omission : ancestry.omissions) {
    resolver_.AllowanceOf(*type.assembly).Charge(omission);
  }
  return ancestry;
}

std::vector<const Definition*> Hierarchy::SourcesOf(const Definition& type) {
  std::vector<const Definition*> sources;
  if (InheritsMembers(type)) {
    for (const Type* base : AncestryOf(type).lineage) sources.push_back(base->definition);
  }
  sources.push_back(&type);
  return sources;
}

}  // namespace zmeta::planner
