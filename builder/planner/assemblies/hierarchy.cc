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
  type.assembly->Reading([&] {
    try {
      supertypes.base = resolver_.ResolveBase(type);
    } catch (const Unbindable& cause) {
      supertypes.why_no_base = cause.what();
      allowance.Charge(supertypes.why_no_base.size());
    }
    for (const metadata::InterfaceImpl row : type.row.interfaces()) {
      try {
        const Type* implemented = resolver_.Resolve(row.interface_type(), {type});
        if (implemented->kind == fb::TypeKind::Interface) {
          supertypes.interfaces.push_back(implemented);
        }
      } catch (const NotPublic&) {
        continue;  // That is the type's own affair.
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
void Hierarchy::AddInterfaces(const Definition& type, const TypeList* arguments,
                              std::vector<const Definition*>& path, TypeList& found) {
  if (Contains(path, &type)) throw Unbindable(type.full_name, " extends itself");
  path.push_back(&type);
  for (const Type* implemented : SupertypesOf(type).interfaces) {
    if (arguments != nullptr) implemented = resolver_.pool().Substitute(implemented, *arguments);
    if (Contains(found, implemented)) continue;
    if (found.size() + path.size() > kMaxInterfaces) throw Unbindable("there are more than 1024");
    AddInterfaces(*implemented->definition, &implemented->parts, path, found);
    found.push_back(implemented);
  }
  path.pop_back();
}

const Ancestry& Hierarchy::AncestryOf(const Definition& type) {
  const auto [place, is_new] = ancestries_.try_emplace(&type);
  Ancestry& ancestry = place->second;
  if (!is_new) return ancestry;

  ancestry.omissions = SupertypesOf(type).omissions;
  ancestry.lineage = BaseClassesOf(type, ancestry.omissions);
  try {
    std::vector<const Definition*> path;
    for (const Type* base : ancestry.lineage) {
      AddInterfaces(*base->definition, &base->parts, path, ancestry.interfaces);
    }
    AddInterfaces(type, nullptr, path, ancestry.interfaces);
  } catch (const Unbindable& cause) {
    ancestry.omissions.push_back({"the interfaces of " + type.full_name, cause.what()});
    ancestry.interfaces.clear();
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
