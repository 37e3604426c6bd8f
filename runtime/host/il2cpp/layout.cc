#include "runtime/host/il2cpp/layout.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "platform/error.h"
#include "runtime/host/il2cpp/api.h"

namespace zmeta::host::il2cpp {
namespace {

[[noreturn]] void FailAsUnknown(const char* what) {
  Fail("this IL2CPP has a layout that zmeta does not know: ", what,
       " is not as in Unity 2021.3 to 6000.3, with or without HybridCLR");
}

void Confirm(bool as_expected, const char* what) {
  if (!as_expected) FailAsUnknown(what);
}

// The fields are compared in order, so that nothing is followed or read past a mismatch.
void CheckMethod(const MethodInfo* method) {
  Confirm(method->name == api.method_get_name(method), "MethodInfo::name");
  Confirm(method->klass == api.method_get_class(method), "MethodInfo::klass");
  Confirm(method->return_type == api.method_get_return_type(method), "MethodInfo::return_type");
  Confirm(method->token == api.method_get_token(method), "MethodInfo::token");
  uint32_t implementation = 0;
  Confirm(method->flags == api.method_get_flags(method, &implementation), "MethodInfo::flags");
  Confirm(method->implementation_flags == implementation, "MethodInfo::iflags");
  Confirm(method->parameter_count == api.method_get_param_count(method),
          "MethodInfo::parameters_count");
  Confirm(((method->traits & MethodInfo::kGenericDefinition) != 0) == api.method_is_generic(method),
          "MethodInfo::is_generic");
  Confirm(((method->traits & MethodInfo::kInflated) != 0) == api.method_is_inflated(method),
          "MethodInfo::is_inflated");
  for (uint32_t i = 0; i < method->parameter_count; ++i) {
    Confirm(
        method->parameters != nullptr && method->parameters[i] == api.method_get_param(method, i),
        "MethodInfo::parameters");
  }
}

const InterpreterFields& InterpreterFieldsOf(const MethodInfo* method) {
  return static_cast<const HybridMethodInfo*>(method)->interpreter;
}

std::vector<const MethodInfo*> MethodsOfObject() {
  Class* object = api.class_from_name(api.get_corlib(), "System", "Object");
  std::vector<const MethodInfo*> methods;
  void* cursor = nullptr;
  while (const MethodInfo* method = api.class_get_methods(object, &cursor)) {
    CheckMethod(method);
    // No getter shows this field, but only a struct's method has two entries.
    Confirm(method->code == method->virtual_code, "MethodInfo::virtualMethodPointer");
    methods.push_back(method);
  }
  Confirm(methods.size() > 1, "System.Object");
  return methods;
}

// Unity allocates a class's methods as one array, so the least distance between two is their size.
// Tuanjie allocates each apart, and there this gives only an upper bound.
struct Spacing {
  explicit Spacing(const std::vector<const MethodInfo*>& methods) {
    for (size_t i = 1; i < methods.size(); ++i) {
      const auto a = reinterpret_cast<uintptr_t>(methods[i - 1]);
      const auto b = reinterpret_cast<uintptr_t>(methods[i]);
      const size_t distance = std::max(a, b) - std::min(a, b);
      is_array &= b > a && (i == 1 || distance == least);
      least = std::min(least, distance);
    }
  }

  size_t least = SIZE_MAX;
  bool is_array = true;
};

// A type starts with the address of its Il2CppTypeDefinition. A closed generic one starts with that
// of a structure whose first field is the open type.
const std::byte* DefinitionOf(Class* klass) {
  const Type* type = api.class_get_type(klass);
  if (api.class_is_inflated(klass)) type = Load<const Type*>(Load<const void*>(type));
  return Load<const std::byte*>(type);
}

template <typename Next>
uint16_t CountMembers(Class* klass, Next next) {
  uint16_t count = 0;
  for (void* cursor = nullptr; next(klass, &cursor) != nullptr;) ++count;
  return count;
}

// From Unity 6000.3 on, the first fields of a definition are as narrow as the game allows. But the
// flags always follow its counts of members, and those of System.String are easy to recognize.
size_t FindFlagsInDefinition() {
  struct Counts {
    uint16_t methods, properties, fields, others[5];
  };
  constexpr size_t kLatestCounts = 64;
  Class* string = api.class_from_name(api.get_corlib(), "System", "String");
  const uint16_t methods = CountMembers(string, api.class_get_methods);
  const uint16_t fields = CountMembers(string, api.class_get_fields);
  for (size_t place = kLatestCounts; place > 0; --place) {
    const auto counts = Load<Counts>(DefinitionOf(string) + place);
    if (counts.methods == methods && counts.fields == fields) return place + sizeof counts;
  }
  FailAsUnknown("Il2CppTypeDefinition");
}

}  // namespace

bool Layout::IsInterpreted(const MethodInfo* method) const {
  if (!has_hybridclr) return false;
  return interpreted_trait != 0 ? (method->traits & interpreted_trait) != 0
                                : InterpreterFieldsOf(method).is_interpreted;
}

Layout DetectLayout() {
  Confirm(api.object_header_size() == kObjectHeaderSize, "the header of an object");
  Confirm(api.array_object_header_size() == kArrayHeaderSize, "the header of an array");
  const std::vector<const MethodInfo*> methods = MethodsOfObject();
  const Spacing spacing(methods);

  // HybridCLR shows itself by repeating a compiled method's code for its interpreter.
  const bool has_hybridclr =
      spacing.least >= sizeof(MethodInfo) + offsetof(InterpreterFields, has_code) &&
      std::all_of(methods.begin(), methods.end(), [](const MethodInfo* method) {
        const InterpreterFields& fields = InterpreterFieldsOf(method);
        return fields.code == fields.virtual_code && fields.code != nullptr &&
               fields.code == method->code;
      });
  // A delegate needs a MethodInfo of our making, in which an unknown field would stay unfilled.
  const size_t known_size = has_hybridclr ? sizeof(HybridMethodInfo) : sizeof(MethodInfo);
  Confirm(spacing.least >= sizeof(MethodInfo) && (!spacing.is_array || spacing.least <= known_size),
          "the size of MethodInfo");
  if (!has_hybridclr) return {};
  // Of the other traits, a compiled method has only `has_code`. The next bit is `is_interpreted`.
  const uint8_t has_code_trait = methods.front()->traits & MethodInfo::kOtherTraits;
  return {.has_hybridclr = true, .interpreted_trait = static_cast<uint8_t>(has_code_trait << 1)};
}

const Layout& CurrentLayout() {
  static const Layout kLayout = DetectLayout();
  return kLayout;
}

bool HasExplicitSize(Class* value_type, const SizeQuery& is_sized) {
  constexpr uint32_t kIsValueType = 1U << 0;
  constexpr uint32_t kHasNeitherSizeNorPack = 1U << 11;
  constexpr uint32_t kPack = 0xFU << 12;
  static const size_t kFlagsOffset = FindFlagsInDefinition();
  const auto flags = Load<uint32_t>(DefinitionOf(value_type) + kFlagsOffset);
  Confirm((flags & kIsValueType) != 0, "Il2CppTypeDefinition::bitfield");
  if ((flags & kHasNeitherSizeNorPack) != 0) return false;
  return (flags & kPack) == 0 || is_sized(value_type);
}

}  // namespace zmeta::host::il2cpp
