#include "builder/planner/assemblies/type_pool.h"

#include <algorithm>
#include <utility>

#include "schema/hash.h"

namespace zmeta::planner {
namespace {

// Substitution can double a type with each base class, long before it is too deep.
constexpr uint32_t kMaxTypeSize = 1024;

}  // namespace

const Type* TypePool::Named(const Definition& definition, TypeList arguments) {
  return Intern(definition.kind, &definition, std::move(arguments), 0);
}

const Type* TypePool::Around(fb::TypeKind kind, const Type* element, uint32_t rank) {
  return Intern(kind, nullptr, {element}, rank);
}

const Type* TypePool::Leaf(fb::TypeKind kind, uint32_t position) {
  return Intern(kind, nullptr, {}, position);
}

const Type* TypePool::Substitute(const Type* type, std::span<const Type* const> arguments) {
  if (!type->mentions_type_parameter) return type;
  if (type->kind == fb::TypeKind::TypeParameter) return arguments[type->number];
  TypeList parts = type->parts;
  for (const Type*& part : parts) part = Substitute(part, arguments);
  return Intern(type->kind, type->definition, std::move(parts), type->number);
}

const Type* TypePool::Intern(fb::TypeKind kind, const Definition* definition, TypeList parts,
                             uint32_t number) {
  Type type{kind, definition, std::move(parts), number};
  type.mentions_type_parameter = kind == fb::TypeKind::TypeParameter;
  for (const Type* part : type.parts) {
    type.depth = std::max(type.depth, part->depth + 1);
    type.size += part->size;
    type.mentions_type_parameter |= part->mentions_type_parameter;
  }
  if (type.depth >= kMaxTypeNesting || type.size > kMaxTypeSize) {
    throw Unbindable("it uses a type that nests too deeply");
  }
  return &*types_.insert(std::move(type)).first;
}

size_t TypePool::Hash::operator()(const Type& type) const {
  const uint64_t head = reinterpret_cast<uintptr_t>(type.definition) +
                        (uint64_t{type.number} << 8 | static_cast<uint8_t>(type.kind));
  const auto parts = std::as_bytes(std::span(type.parts));
  return HashBytes({reinterpret_cast<const uint8_t*>(parts.data()), parts.size()}, head);
}

}  // namespace zmeta::planner
