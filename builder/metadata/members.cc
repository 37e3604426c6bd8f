#include "builder/metadata/members.h"

#include "builder/metadata/types.h"

namespace zmeta::metadata {
namespace {

using Role = MethodSemanticsAttributes;

std::optional<MethodDef> FindAccessor(const Rows<MethodSemantics>& accessors, uint16_t role) {
  for (const MethodSemantics accessor : accessors) {
    if ((accessor.semantics() & role) != 0) return accessor.method();
  }
  return std::nullopt;
}

}  // namespace

TypeDef Field::declaring_type() const { return Owner<TypeDef>("FieldList"); }
TypeDef MethodDef::declaring_type() const { return Owner<TypeDef>("MethodList"); }

std::optional<MethodDef> Property::getter() const {
  return FindAccessor(accessors(), Role::kGetter);
}
std::optional<MethodDef> Property::setter() const {
  return FindAccessor(accessors(), Role::kSetter);
}

std::optional<MethodDef> Event::adder() const { return FindAccessor(accessors(), Role::kAddOn); }
std::optional<MethodDef> Event::remover() const {
  return FindAccessor(accessors(), Role::kRemoveOn);
}
std::optional<MethodDef> Event::raiser() const { return FindAccessor(accessors(), Role::kFire); }

}  // namespace zmeta::metadata
