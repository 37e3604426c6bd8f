// Which types and members the scripts of a sandboxed state may use. docs/sandbox.md has the rules.
//
// No method runs and no field is read before it is wired, and no constant is shown but by
// ConstantOf, so those ask here. So does whatever gives a script a type.
#pragma once

#include <string>
#include <string_view>

#include "runtime/host/host.h"
#include "schema/model/types.h"

namespace zmeta {

class Binder;

// No value of such a type enters or leaves a sandbox.
constexpr bool IsAddress(TypeKind kind) {
  return IsPointer(kind) || kind == TypeKind::IntPtr || kind == TypeKind::UIntPtr;
}

class Policy {
 public:
  explicit Policy(Binder& binder) : binder_(binder) {}

  // Each has one pattern on a line.
  void SetPatterns(std::string_view allowed, std::string_view denied);

  // Each of these throws, saying what is not allowed.
  void RequireType(const Type& type) const;
  void RequireMember(const Member& member) const;
  // For an instance member that is allowed, and the class of an object that has it.
  void RequireReceiver(const Member& member, host::Class* klass) const;

  // For a method that stands behind a metamethod, and that no plan need show. `view` is the type
  // that the script sees the object as.
  bool AllowsOn(Type& view, host::Class* klass, std::string_view method) const;
  void RequireOn(Type& view, host::Class* klass, std::string_view method) const;

 private:
  // With an empty name, it asks about the type as a whole.
  bool Allows(const Type& type, std::string_view member) const;
  // The same, by the type that declares the method if `type` inherits it.
  bool AllowsInherited(Type& type, std::string_view method) const;
  bool MayName(const Type& type) const;
  // Whether the member is denied in the class, or in one of its bases that has the `owner`.
  bool IsDeniedBelow(host::Class* owner, host::Class* klass, std::string_view member) const;

  Binder& binder_;
  std::string allowed_;
  std::string denied_;
};

}  // namespace zmeta
