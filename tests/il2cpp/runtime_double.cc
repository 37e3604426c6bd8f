#include "tests/il2cpp/runtime_double.h"

#include <array>
#include <cstdio>

namespace zmeta::host::il2cpp {
namespace {

// Any distinct address will do for a class or a type.
template <typename T>
T* Opaque(size_t index) {
  static std::array<char, 4> addresses;
  return reinterpret_cast<T*>(&addresses.at(index));
}

void AnyCode() {}

template <DoubleLayout Layout>
struct Tail {};
template <>
struct Tail<DoubleLayout::kFieldAtEnd> {
  void* unknown = nullptr;
};
template <>
struct Tail<DoubleLayout::kFourFieldsAtEnd> {
  std::array<void*, 4> unknown{};
};
template <>
struct Tail<DoubleLayout::kHybridClrWithBits> {
  void* data = nullptr;
  std::array<Code, 2> codes{AnyCode, AnyCode};
};
template <>
struct Tail<DoubleLayout::kHybridClrWithBools> : Tail<DoubleLayout::kHybridClrWithBits> {
  bool has_code = true;
  bool is_interpreted = false;
};

// Written apart from MethodInfo, with room for the departures.
template <DoubleLayout Layout>
struct Record {
  template <bool Present, typename T, int Distinct>
  using Maybe = std::conditional_t<Present, T, std::integral_constant<int, Distinct>>;

  Code code = AnyCode;
  [[no_unique_address]] Maybe<Layout != DoubleLayout::kNoVirtualPointer, Code, 0> virtual_code{};
  void* invoker = nullptr;
  const char* name = "Equals";
  Class* klass = Opaque<Class>(0);
  const Type* return_type = Opaque<Type>(1);
  const Type** parameters = nullptr;
  std::array<void*, 2> unions{};
  [[no_unique_address]] Maybe<Layout == DoubleLayout::kFieldBeforeToken, void*, 1> inserted{};
  uint32_t token = 0x06000123;
  uint16_t flags = 0x1C6;
  uint16_t implementation_flags = 0x100;
  uint16_t slot = 3;
  uint8_t parameter_count = 1;
  uint8_t traits = Layout == DoubleLayout::kHybridClrWithBits ? 0x10 : 0;
  [[no_unique_address]] Tail<Layout> appended{};
};

template <DoubleLayout Layout>
void InstallMethods(bool apart) {
  using Method = Record<Layout>;
  static const Type* parameter = Opaque<Type>(2);
  static std::array<Method, 6> methods;
  static std::array<size_t, 3> places;
  places = apart ? std::array<size_t, 3>{0, 2, 5} : std::array<size_t, 3>{0, 1, 2};
  for (Method& method : methods) {
    method.parameters = &parameter;
    if constexpr (Layout != DoubleLayout::kNoVirtualPointer) method.virtual_code = AnyCode;
  }
  api.class_get_methods.bare = [](Class*, void** cursor) -> const MethodInfo* {
    size_t* next = *cursor == nullptr ? places.data() : static_cast<size_t*>(*cursor) + 1;
    *cursor = next;
    if (next == places.data() + places.size()) return nullptr;
    return reinterpret_cast<MethodInfo*>(&methods.at(*next));
  };
  // The methods are alike.
  api.method_get_name = [](const MethodInfo*) { return methods[0].name; };
  api.method_get_class = [](const MethodInfo*) { return methods[0].klass; };
  api.method_get_return_type = [](const MethodInfo*) { return methods[0].return_type; };
  api.method_get_token = [](const MethodInfo*) { return methods[0].token; };
  api.method_get_flags = [](const MethodInfo*, uint32_t* implementation) -> uint32_t {
    *implementation = methods[0].implementation_flags;
    return methods[0].flags;
  };
  api.method_get_param_count = [](const MethodInfo*) { return 1U; };
  api.method_get_param = [](const MethodInfo*, uint32_t) { return parameter; };
  api.method_is_generic = api.method_is_inflated = [](const MethodInfo*) { return false; };
}

Object* RuntimeInvoke(const MethodInfo* method, void* receiver, void** arguments, Object** thrown) {
  try {
    method->invoker(method->code, method, receiver, arguments, nullptr);
  } catch (const DoubleException& exception) {
    *thrown = exception.object;
  }
  return nullptr;
}

}  // namespace

void InstallRuntimeDouble(DoubleLayout layout, bool apart) {
  api = {};
  guard = GuardByInvoking;
  api.get_corlib = [] { return Opaque<Assembly>(3); };
  api.class_from_name.bare = [](Assembly*, const char*, const char*) { return Opaque<Class>(0); };
  api.class_get_type = [](Class*) { return Opaque<const Type>(1); };
  api.object_header_size = []() -> uint32_t { return 2 * sizeof(void*); };
  api.array_object_header_size = []() -> uint32_t { return 4 * sizeof(void*); };
  api.runtime_invoke = RuntimeInvoke;
  api.gchandle_new = [](Object* object, bool) { return reinterpret_cast<Root>(object); };
  api.gchandle_free = [](Root) {};
  // The double's exception objects are their own messages.
  api.format_exception = [](Object* exception, char* text, int size) {
    std::snprintf(text, size, "%s", reinterpret_cast<const char*>(exception));
  };
  switch (layout) {
    case DoubleLayout::kKnown:
      return InstallMethods<DoubleLayout::kKnown>(apart);
    case DoubleLayout::kNoVirtualPointer:
      return InstallMethods<DoubleLayout::kNoVirtualPointer>(apart);
    case DoubleLayout::kFieldBeforeToken:
      return InstallMethods<DoubleLayout::kFieldBeforeToken>(apart);
    case DoubleLayout::kFieldAtEnd:
      return InstallMethods<DoubleLayout::kFieldAtEnd>(apart);
    case DoubleLayout::kFourFieldsAtEnd:
      return InstallMethods<DoubleLayout::kFourFieldsAtEnd>(apart);
    case DoubleLayout::kHybridClrWithBools:
      return InstallMethods<DoubleLayout::kHybridClrWithBools>(apart);
    case DoubleLayout::kHybridClrWithBits:
      return InstallMethods<DoubleLayout::kHybridClrWithBits>(apart);
  }
}

}  // namespace zmeta::host::il2cpp
