// Questions about types and methods that take more than one of IL2CPP's functions to answer.
#pragma once

#include <string>
#include <string_view>

#include "runtime/host/il2cpp/api.h"

namespace zmeta::host::il2cpp {

// What a type is to C. An enum is its underlying type.
enum class Storage {
  kVoid,
  kInt8,
  kUInt8,
  kInt16,
  kUInt16,
  kInt32,
  kInt64,
  kNativeInt,
  kFloat,
  kDouble,
  kAddress,  // A reference, a by-ref or a pointer.
  kStruct,
};

Storage StorageOf(const Type* type);
TypeUse UseOf(const Type* type);
bool IsStatic(Field* field);

// As `System.Collections.Generic.List<T>[]&`.
std::string NameOf(const Type* type);
std::string NameOf(const MethodInfo* method);
std::string QualifiedNameOf(Class* klass);

// These give null if there is none.
Assembly* FindImage(const char* assembly_name);
Class* CoreClass(const char* name_space, const char* name);
Class* ZLuaClass(const char* name);

// The first of the class's own methods that has this name and satisfies `matches`, or null.
template <typename Predicate>
const MethodInfo* FindMethodIf(Class* klass, std::string_view name, Predicate matches) {
  void* cursor = nullptr;
  while (const MethodInfo* method = api.class_get_methods(klass, &cursor)) {
    if (method->name == name && matches(method)) return method;
  }
  return nullptr;
}

// Readies the class and runs its static constructor. Returns what that throws or threw, or null.
Object* InitializeClass(Class* klass);

// A zeroed object. Its class's static constructor runs first.
Object* Allocate(Class* klass);

}  // namespace zmeta::host::il2cpp
