#include "runtime/binding/class_relations.h"

#include <string_view>

#include "schema/model/relations.h"

namespace zmeta {

bool ClassRelations::Fits(host::Class* klass, Type& type) {
  if (binder_.KnownClass(type) == klass || type.kind == TypeKind::Object) return true;
  if (const bool* known = answers_.Find({klass, &type})) return *known;
  Type* planned = binder_.TypeOf(klass);
  const bool fits = planned ? IsSubtype(binder_, *planned, type) : FitsUnplanned(klass, type);
  return answers_.Set({klass, &type}, fits);
}

bool ClassRelations::FitsUnplanned(host::Class* klass, Type& type) {
  if (host::Class* target = binder_.FindClass(type)) return binder_.IsAssignable(target, klass);
  const auto is_a = [&](std::string_view name) {
    return binder_.IsAssignable(binder_.ClassOf(binder_.CoreType(name)), klass);
  };
  if (IsArray(type.kind) && !is_a("System.Array")) return false;
  if (type.kind == TypeKind::Delegate && !is_a("System.Delegate")) return false;
  return IsUndecidable(type);
}

// Whether a class that the Player has may have been of this type before stripping. A class keeps
// its bases and its type arguments, so only an interface or variance can have been the link.
bool ClassRelations::IsUndecidable(Type& type) {
  if (IsArray(type.kind)) return IsUndecidable(type.element());
  if (type.kind != TypeKind::Interface && type.kind != TypeKind::Delegate) return false;
  if (binder_.FindClass(type.definition ? *type.definition : type) == nullptr) {
    return type.kind == TypeKind::Interface;
  }
  for (size_t i = 0; i < type.arguments.size(); ++i) {
    Type& argument = *type.arguments[i];
    const Variance variance = VarianceOf(type, i);
    if (variance == Variance::kOut && IsUndecidable(argument)) return true;
    if (variance == Variance::kIn && IsReference(argument.kind) &&
        binder_.FindClass(argument) == nullptr) {
      return true;
    }
  }
  return false;
}

}  // namespace zmeta
