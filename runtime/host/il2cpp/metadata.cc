#include "runtime/host/il2cpp/metadata.h"

#include <map>
#include <memory>

#include "platform/error.h"
#include "runtime/host/il2cpp/exceptions.h"

namespace zmeta::host::il2cpp {
namespace {

// What il2cpp_type_get_type returns: ECMA-335, II.23.1.16.
enum ElementType {
  kVoid = 0x01,
  kBoolean = 0x02,
  kChar = 0x03,
  kI1 = 0x04,
  kU1 = 0x05,
  kI2 = 0x06,
  kU2 = 0x07,
  kI4 = 0x08,
  kU4 = 0x09,
  kI8 = 0x0A,
  kU8 = 0x0B,
  kR4 = 0x0C,
  kR8 = 0x0D,
  kPtr = 0x0F,
  kValueType = 0x11,
  kGenericInst = 0x15,
  kTypedByRef = 0x16,
  kI = 0x18,
  kU = 0x19,
  kFnPtr = 0x1B,
};

std::string TakeText(char* text) {
  return std::unique_ptr<char, void (*)(void*)>(text, api.free).get();
}

Storage StorageOfClass(Class* klass) {
  if (api.class_is_enum(klass)) return StorageOf(api.class_enum_basetype(klass));
  return api.class_is_valuetype(klass) ? Storage::kStruct : Storage::kAddress;
}

}  // namespace

Storage StorageOf(const Type* type) {
  if (api.type_is_byref(type)) return Storage::kAddress;
  switch (api.type_get_type(type)) {
    case kVoid:
      return Storage::kVoid;
    case kI1:
      return Storage::kInt8;
    case kBoolean:
    case kU1:
      return Storage::kUInt8;
    case kI2:
      return Storage::kInt16;
    case kChar:
    case kU2:
      return Storage::kUInt16;
    case kI4:
    case kU4:
      return Storage::kInt32;
    case kI8:
    case kU8:
      return Storage::kInt64;
    case kI:
    case kU:
      return Storage::kNativeInt;
    case kR4:
      return Storage::kFloat;
    case kR8:
      return Storage::kDouble;
    case kValueType:
    case kGenericInst:
    case kTypedByRef:
      return StorageOfClass(api.class_from_type(type));
    default:
      return Storage::kAddress;
  }
}

TypeUse UseOf(const Type* type) {
  const int element = api.type_get_type(type);
  const bool is_pointer = element == kPtr || element == kFnPtr;
  return {is_pointer ? nullptr : api.class_from_type(type), api.type_is_byref(type)};
}

bool IsStatic(Field* field) {
  constexpr int kStaticField = 0x10;
  return (api.field_get_flags(field) & kStaticField) != 0;
}

std::string NameOf(const Type* type) {
  return api.type_get_type(type) == kFnPtr ? "System.IntPtr" : TakeText(api.type_get_name(type));
}

std::string NameOf(const MethodInfo* method) {
  std::string name = Concat(NameOf(api.class_get_type(method->klass)), ".", method->name, "(");
  for (uint32_t i = 0; i < method->parameter_count; ++i) {
    name += Concat(i == 0 ? "" : ", ", NameOf(method->parameters[i]));
  }
  return name + ")";
}

std::string QualifiedNameOf(Class* klass) {
  return TakeText(api.type_get_assembly_qualified_name(api.class_get_type(klass)));
}

Assembly* FindImage(const char* assembly_name) {
  const void* assembly = api.domain_assembly_open(api.domain_get(), assembly_name);
  if (assembly == nullptr) return nullptr;
  // IL2CPP ignores case, and takes a file's name as well.
  Assembly* image = api.assembly_get_image(assembly);
  std::string_view found = api.image_get_name(image);
  if (found.ends_with(".dll") || found.ends_with(".exe")) found = found.substr(0, found.rfind('.'));
  return found == assembly_name ? image : nullptr;
}

Class* CoreClass(const char* name_space, const char* name) {
  return api.class_from_name(api.get_corlib(), name_space, name);
}

Class* ZLuaClass(const char* name) {
  Assembly* zlua = FindImage("ZLua");
  return zlua == nullptr ? nullptr : api.class_from_name(zlua, "ZLua", name);
}

namespace {

Object* AskToInitialize(Class* klass) {
  static Class* const kObjectClass = CoreClass("System", "Object");
  return CatchManaged([klass] {
    // Shared generic code assumes that its class has been set up. No exported function does just
    // that, but this one does it in passing.
    if (api.class_is_inflated(klass)) api.class_is_assignable_from.bare(kObjectClass, klass);
    api.runtime_class_init(klass);
  });
}

}  // namespace

#ifdef __EMSCRIPTEN__
// An IL2CPP without threads throws a static constructor's exception only once. After that it takes
// the constructor for one that is still running on this thread.
Object* InitializeClass(Class* klass) {
  static auto& failures = *new std::map<Class*, Root>;
  if (const auto known = failures.find(klass); known != failures.end()) {
    return api.gchandle_get_target(known->second);
  }
  Object* exception = AskToInitialize(klass);
  if (exception != nullptr) failures[klass] = api.gchandle_new(exception, /*pinned=*/false);
  return exception;
}
#else
Object* InitializeClass(Class* klass) { return AskToInitialize(klass); }
#endif

Object* Allocate(Class* klass) {
  if (Object* object = api.object_new(klass)) return object;
  // That keeps its reason to itself.
  if (Object* exception = InitializeClass(klass)) FailWith(exception);
  Fail("out of managed memory");
}

}  // namespace zmeta::host::il2cpp
