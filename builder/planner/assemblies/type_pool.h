// Types as signatures mention them. Each exists once, so equal types have equal addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include "builder/planner/assemblies/type_directory.h"
#include "schema/format.h"

namespace zmeta::planner {

struct Type;
using TypeList = std::vector<const Type*>;

struct Type {
  bool operator==(const Type&) const = default;

  fb::TypeKind kind = fb::TypeKind::Void;
  // Null for the kinds that name no definition.
  const Definition* definition = nullptr;
  // A definition's generic arguments, or the one element of a Vector, Array or Pointer.
  TypeList parts;
  // An Array's rank, or a generic parameter's position.
  uint32_t number = 0;

  // These follow from the above.
  uint32_t depth = 0;
  uint32_t size = 1;
  bool mentions_type_parameter = false;
};

// Making a type that is too deep or too large for a plan throws Unbindable.
class TypePool {
 public:
  const Type* Named(const Definition& definition, TypeList arguments = {});
  // A Vector, Array or Pointer.
  const Type* Around(fb::TypeKind kind, const Type* element, uint32_t rank = 0);
  // A TypeParameter, MethodParameter or FunctionPointer.
  const Type* Leaf(fb::TypeKind kind, uint32_t position = 0);

  // Puts `arguments` in place of the type parameters. There must be enough of them.
  const Type* Substitute(const Type* type, std::span<const Type* const> arguments);

 private:
  struct Hash {
    size_t operator()(const Type& type) const;
  };

  const Type* Intern(fb::TypeKind kind, const Definition* definition, TypeList parts,
                     uint32_t number);

  std::unordered_set<Type, Hash> types_;
};

}  // namespace zmeta::planner
