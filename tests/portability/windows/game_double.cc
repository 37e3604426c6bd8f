// A test double, not IL2CPP: a GameAssembly.dll with just enough of IL2CPP's exports for zmeta to
// call the methods of Game.cs. It is compiled for MSVC's ABI, where no C++ library is at hand.
//
// As in IL2CPP, a managed exception is a C++ one of a private type. Nothing is ever collected.
#include <stddef.h>
#include <stdint.h>

#define API extern "C" __declspec(dllexport)

extern "C" {
void* calloc(size_t count, size_t size);
void free(void* block);
int strcmp(const char* a, const char* b);
size_t strlen(const char* text);
char* strcat(char* text, const char* more);
int puts(const char* text);
[[noreturn]] void exit(int status);
}

namespace {

struct Class;  // It serves as its own type too.
struct Method;

using Code = void (*)();
using Invoker = void (*)(Code, const Method*, void* receiver, void** arguments, void* result);

constexpr uint16_t kInstance = 0x6;
constexpr uint16_t kStatic = 0x16;

struct Method {
  Code code;
  Code virtual_code;
  Invoker invoker;
  const char* name;
  Class* klass;
  Class* return_type;
  Class** parameters;
  void* metadata[2];
  uint32_t token;
  uint16_t flags;
  uint16_t implementation_flags;
  uint16_t slot;
  uint8_t parameter_count;
  uint8_t traits;
};

// The types of elements, as ECMA-335 numbers them.
enum Kind { kVoid = 1, kInt32 = 8, kInt64 = 10, kDouble = 13, kStruct = 17, kClass = 18 };

struct Class {
  const char* name_space;  // That of every class of the core library is System.
  const char* name;
  Kind kind;
  Class* parent;
  Method methods[16];
  size_t method_count;
};

struct Object {
  Class* klass;
  void* monitor;
};
struct String : Object {
  int32_t length;
  char16_t text[1];
};
struct Array : Object {
  void* bounds;
  uintptr_t length;
};
struct Exception : Object {
  String* message;
};
struct Delegate : Object {
  Object* target;
  const Method* method;
  Array* delegates;
};

// Classes are declared with this, which ties each to the C++ type that stands for it.
template <typename T>
Class class_of;
struct Compiled : Delegate {};
struct Typed : Delegate {};
struct Stripped : Delegate {};
struct Unloadable : Delegate {};
struct Pair {
  int32_t first, second;
};
struct Game;
struct Unready;
struct MulticastDelegate;

Class* classes[32];
size_t class_count = 0;
char core_image[] = "mscorlib.dll";
char game_image[] = "Game.dll";

int alive = 0;
int roots = 0;
int calls_until_broken = 0;

// Every frame of the game that an exception can pass holds one.
struct Counted {
  Counted() { ++alive; }
  Counted(const Counted&) { ++alive; }
  ~Counted() { --alive; }
};

struct ExceptionWrapper {
  Exception* exception;
  Counted counted;
};

template <typename T>
T* New(Class* klass, size_t extra_size = 0) {
  auto* object = static_cast<T*>(calloc(1, sizeof(T) + extra_size));
  object->klass = klass;
  return object;
}

template <typename Unit>
String* NewString(const Unit* text, size_t length) {
  auto* string = New<String>(&class_of<String*>, length * sizeof(char16_t));
  string->length = static_cast<int32_t>(length);
  for (size_t i = 0; i < length; ++i) string->text[i] = text[i];
  return string;
}

[[noreturn]] void Raise(const char* message) {
  const Counted counted;
  auto* exception = New<Exception>(&class_of<Exception*>);
  exception->message = NewString(message, strlen(message));
  throw ExceptionWrapper{exception, {}};
}

// Called by each function of the API that can throw in IL2CPP, as it loads metadata or allocates.
void MayThrow() {
  if (calls_until_broken > 0 && --calls_until_broken == 0) Raise("the API threw");
}

char* NameOf(Class* klass, const char* suffix) {
  MayThrow();
  auto* text = static_cast<char*>(calloc(1, 100));
  if (*klass->name_space != '\0') strcat(strcat(text, klass->name_space), ".");
  return strcat(strcat(text, klass->name), suffix);
}

// The methods. Each takes its MethodInfo last.

String* ToString(Object* self, const Method*) {
  if (self->klass == &class_of<Exception*>) return static_cast<Exception*>(self)->message;
  return NewString(self->klass->name, strlen(self->klass->name));
}

void MakeException(Exception* self, String* message, const Method*) { self->message = message; }

void MakeDelegate(Delegate* self, Object* target, const Method* const* method, const Method*) {
  self->target = target;
  self->method = *method;
}

template <typename Result, typename... Values>
Result Absent(Values..., const Method*) {
  Raise("the double lacks this method");
}

int32_t Throw(const Method*) {
  const Counted counted;
  Raise("C# threw");
}

int32_t ThrowMixed(int32_t, double, const Method* method) { return Throw(method); }

template <typename... Values>
int32_t CallCode(Delegate* function, Values... values) {
  const Counted counted;
  const auto code =
      reinterpret_cast<int32_t (*)(Object*, Values..., const Method*)>(function->method->code);
  return code(function->target, values..., function->method);
}

int32_t CallCompiled(Compiled* function, const Method*) { return CallCode(function, 1); }

int32_t CallTyped(Typed* function, const Method*) { return CallCode(function, 1, 0.5); }

int32_t CallMixed(Compiled* function, int32_t, double, const Method*) {
  return CallCode(function, 1);
}

int32_t CallInvoker(Typed* function, const Method*) {
  const Counted counted;
  int32_t number = 1;
  double fraction = 0.5;
  void* arguments[] = {&number, &fraction};
  int32_t result = 0;
  const Method* method = function->method;
  method->invoker(method->code, method, function->target, arguments, &result);
  return result;
}

String* Catch(Typed* function, const Method* method) {
  try {
    CallTyped(function, method);
    return nullptr;
  } catch (const ExceptionWrapper& wrapper) {
    return wrapper.exception->message;
  }
}

template <typename T>
void Take(T* /*function*/, const Method*) {}

String* Echo(String* text, const Method*) { return text; }

int32_t Alive(const Method*) { return alive; }

int32_t BreakCall(int32_t count, const Method*) {
  const int left = calls_until_broken;
  calls_until_broken = count;
  return left;
}

// The metadata, which is made from the methods' C++ types.

// An invoker is given a reference itself, and the address of any other value.
template <typename T>
struct Argument {
  static T From(void* address) { return *static_cast<T*>(address); }
};
template <typename T>
struct Argument<T*> {
  static T* From(void* reference) { return static_cast<T*>(reference); }
};

template <typename Index, Index...>
struct Positions {};

// `Values` end with the MethodInfo.
template <typename Result, typename... Values, size_t... Position>
void Apply(Result (*code)(Values...), void** values, void* result, Positions<size_t, Position...>) {
  if constexpr (__is_same(Result, void)) {
    code(Argument<Values>::From(values[Position])...);
  } else {
    *static_cast<Result*>(result) = code(Argument<Values>::From(values[Position])...);
  }
}

template <typename Result, typename... Values>
void Invoke(Code code, const Method* method, void* receiver, void** arguments, void* result) {
  const Counted counted;
  void* values[sizeof...(Values)] = {receiver};
  size_t count = method->flags == kStatic ? 0 : 1;
  for (size_t i = 0; i < method->parameter_count; ++i) values[count++] = arguments[i];
  values[count] = const_cast<Method*>(method);
  Apply(reinterpret_cast<Result (*)(Values...)>(code), values, result,
        __make_integer_seq<Positions, size_t, sizeof...(Values)>());
}

template <typename T>
Class& Declare(const char* name_space, const char* name, Kind kind,
               Class* parent = &class_of<Object*>) {
  class_of<T> = {name_space, name, kind, parent, {}, 0};
  return *(classes[class_count++] = &class_of<T>);
}

template <typename Result, typename... Values>
void Add(Class& klass, uint16_t flags, const char* name, Result (*function)(Values...)) {
  static Class* types[] = {&class_of<Values>...};
  const int receivers = flags == kStatic ? 0 : 1;
  Method& method = klass.methods[klass.method_count++];
  method.code = method.virtual_code = reinterpret_cast<Code>(function);
  method.invoker = Invoke<Result, Values...>;
  method.name = name;
  method.klass = &klass;
  method.return_type = &class_of<Result>;
  method.parameters = types + receivers;
  method.flags = flags;
  method.parameter_count = sizeof...(Values) - receivers - 1;
}

template <typename T, typename Result, typename... Values>
void DeclareDelegate(const char* name) {
  Class& klass = Declare<T*>("", name, kClass, &class_of<MulticastDelegate>);
  if (!__is_same(T, Stripped)) Add(klass, kInstance, ".ctor", MakeDelegate);
  Add(klass, kInstance, "Invoke", Absent<Result, T*, Values...>);
}

// A field is its offset. Only zmeta's look into a delegate needs any.
size_t FieldNamed(const char* name) {
  if (strcmp(name, "m_target") == 0) return sizeof(Object);
  return strcmp(name, "delegates") == 0 ? sizeof(Delegate) - sizeof(Array*) : 0;
}

}  // namespace

// For the program that runs the test: what must be 0 once a state is closed.
API int game_leftovers() { return alive + roots; }

API int il2cpp_init(const char* /*domain_name*/) {
  Class& object = Declare<Object*>("System", "Object", kClass, nullptr);
  Add(object, kInstance, "ToString", ToString);
  Add(object, kInstance, "Finalize", Absent<void, Object*>);
  Declare<void>("System", "Void", kVoid);
  Declare<int32_t>("System", "Int32", kInt32);
  Declare<int64_t>("System", "Int64", kInt64);
  Declare<double>("System", "Double", kDouble);
  Declare<String*>("System", "String", kClass);
  Declare<Array*>("System", "Array", kClass);
  Add(Declare<Exception*>("System", "Exception", kClass), kInstance, ".ctor", MakeException);
  Declare<Delegate*>("System", "Delegate", kClass);
  Declare<MulticastDelegate>("System", "MulticastDelegate", kClass, &class_of<Delegate*>);

  DeclareDelegate<Compiled, int32_t, int32_t>("Compiled");
  DeclareDelegate<Typed, int32_t, int32_t, double>("Typed");
  DeclareDelegate<Stripped, void>("Stripped");
  DeclareDelegate<Unloadable, void, Pair>("Unloadable");
  Declare<Pair>("", "Pair", kStruct);
  Add(Declare<Unready>("", "Unready", kClass), kStatic, "Get", Alive);
  Class& game = Declare<Game>("", "Game", kClass);
  Add(game, kStatic, "Throw", Throw);
  Add(game, kStatic, "ThrowMixed", ThrowMixed);
  Add(game, kStatic, "CallCompiled", CallCompiled);
  Add(game, kStatic, "CallTyped", CallTyped);
  Add(game, kStatic, "CallInvoker", CallInvoker);
  Add(game, kStatic, "CallMixed", CallMixed);
  Add(game, kStatic, "Catch", Catch);
  Add(game, kStatic, "TakeStripped", Take<Stripped>);
  Add(game, kStatic, "TakeUnloadable", Take<Unloadable>);
  Add(game, kStatic, "Echo", Echo);
  Add(game, kStatic, "Alive", Alive);
  Add(game, kStatic, "BreakCall", BreakCall);
  return 1;
}

// Exceptions.

API void il2cpp_raise_exception(Exception* exception) {
  const Counted counted;
  throw ExceptionWrapper{exception, {}};
}

API Object* il2cpp_runtime_invoke(const Method* method, void* receiver, void** arguments,
                                  Exception** thrown) {
  const Counted counted;
  Object* result = nullptr;
  if (thrown != nullptr) *thrown = nullptr;
  try {
    method->invoker(method->code, method, receiver, arguments, &result);
  } catch (const ExceptionWrapper& wrapper) {
    if (thrown != nullptr) *thrown = wrapper.exception;
  }
  return result;
}

API void il2cpp_runtime_class_init(Class* klass) {
  if (klass == &class_of<Unready>) Raise("the static constructor threw");
}

API void il2cpp_format_exception(Exception* exception, char* text, int size) {
  for (int i = 0; i < size && i <= exception->message->length; ++i) {
    text[i] = static_cast<char>(exception->message->text[i]);
  }
}

// Assemblies, each of which is its image's name.

API void* il2cpp_domain_get() { return classes; }
API void* il2cpp_thread_current() { return classes; }
API char* il2cpp_get_corlib() { return core_image; }
API char* il2cpp_assembly_get_image(char* assembly) { return assembly; }
API char* il2cpp_image_get_name(char* image) { return image; }
API char* il2cpp_domain_assembly_open(void* /*domain*/, const char* name) {
  MayThrow();
  if (strcmp(name, "mscorlib") == 0) return core_image;
  return strcmp(name, "Game") == 0 ? game_image : nullptr;
}

// Classes and types.

API Class* il2cpp_class_from_name(char* /*image*/, const char* name_space, const char* name) {
  MayThrow();
  for (size_t i = 0; i < class_count; ++i) {
    Class* klass = classes[i];
    if (strcmp(klass->name_space, name_space) == 0 && strcmp(klass->name, name) == 0) return klass;
  }
  return nullptr;
}
API Class* il2cpp_bounded_array_class_get(Class* /*element*/, uint32_t /*rank*/, bool /*bounded*/) {
  MayThrow();
  return &class_of<Array*>;
}
API Class* il2cpp_class_from_type(Class* type) {
  MayThrow();
  return type;
}
API bool il2cpp_class_is_assignable_from(Class* to, Class* from) {
  MayThrow();
  while (from != nullptr && from != to) from = from->parent;
  return from != nullptr;
}
API const Method* il2cpp_class_get_methods(Class* klass, const Method** cursor) {
  if (*cursor == nullptr) MayThrow();
  const Method* next = *cursor == nullptr ? klass->methods : *cursor + 1;
  return next == klass->methods + klass->method_count ? nullptr : *cursor = next;
}
API int32_t il2cpp_class_value_size(Class* klass, uint32_t* alignment) {
  MayThrow();
  if (alignment != nullptr) *alignment = 4;
  return klass->kind == kInt32 ? 4 : 8;
}
API void* il2cpp_class_get_fields(Class* /*klass*/, void** /*cursor*/) {
  Raise("the fields did not load");
}
API size_t il2cpp_class_get_field_from_name(Class* /*klass*/, const char* name) {
  MayThrow();
  return FieldNamed(name);
}
API char* il2cpp_type_get_name(Class* type) { return NameOf(type, ""); }
API char* il2cpp_type_get_assembly_qualified_name(Class* type) {
  return NameOf(type, *type->name_space == '\0' ? ", Game" : ", mscorlib");
}
API void il2cpp_free(void* text) { free(text); }
API Class* il2cpp_class_get_type(Class* klass) { return klass; }
API Class* il2cpp_class_get_parent(Class* klass) { return klass->parent; }
API const char* il2cpp_class_get_name(Class* klass) { return klass->name; }
API int il2cpp_class_get_flags(Class* /*klass*/) { return 0; }
API Class* il2cpp_class_get_interfaces(Class* /*klass*/, void** /*cursor*/) { return nullptr; }
API bool il2cpp_class_is_valuetype(Class* klass) { return klass->kind != kClass; }
API bool il2cpp_class_is_enum(Class* /*klass*/) { return false; }
API bool il2cpp_class_is_inflated(Class* /*klass*/) { return false; }
API bool il2cpp_class_has_references(Class* klass) { return klass->kind == kClass; }
API int il2cpp_type_get_type(Class* type) { return type->kind; }
API bool il2cpp_type_is_byref(Class* /*type*/) { return false; }

// Members.

API size_t il2cpp_field_get_offset(size_t field) { return field; }
API int il2cpp_field_get_flags(size_t /*field*/) { return 0; }
API Class* il2cpp_field_get_type(size_t /*field*/) { return &class_of<Object*>; }
API Class* il2cpp_field_get_parent(size_t field) {
  return field == FieldNamed("m_target") ? &class_of<Delegate*> : &class_of<MulticastDelegate>;
}
API const char* il2cpp_method_get_name(const Method* method) { return method->name; }
API Class* il2cpp_method_get_class(const Method* method) { return method->klass; }
API Class* il2cpp_method_get_return_type(const Method* method) { return method->return_type; }
API uint32_t il2cpp_method_get_token(const Method* method) { return method->token; }
API uint32_t il2cpp_method_get_param_count(const Method* method) { return method->parameter_count; }
API Class* il2cpp_method_get_param(const Method* method, uint32_t i) {
  return method->parameters[i];
}
API uint32_t il2cpp_method_get_flags(const Method* method, uint32_t* implementation_flags) {
  *implementation_flags = method->implementation_flags;
  return method->flags;
}
API bool il2cpp_method_is_generic(const Method* /*method*/) { return false; }
API bool il2cpp_method_is_inflated(const Method* /*method*/) { return false; }
API const Method* il2cpp_object_get_virtual_method(Object* /*object*/, const Method* method) {
  MayThrow();
  return method;
}

// Objects. A root is its object's address.

API uint32_t il2cpp_object_header_size() { return sizeof(Object); }
API uint32_t il2cpp_array_object_header_size() { return sizeof(Array); }
API Class* il2cpp_object_get_class(Object* object) { return object->klass; }
API Object* il2cpp_object_new(Class* klass) { return New<Delegate>(klass); }  // None is larger.
API String* il2cpp_string_new_utf16(const char16_t* text, int32_t length) {
  MayThrow();
  return NewString(text, length);
}
API Array* il2cpp_array_new_full(Class* klass, const uintptr_t* lengths, uintptr_t* /*bounds*/) {
  MayThrow();
  auto* array = New<Array>(klass, *lengths * sizeof(Object*));
  array->length = *lengths;
  return array;
}
API void il2cpp_gc_wbarrier_set_field(Object* /*owner*/, void** place, void* value) {
  *place = value;
}
API Object* il2cpp_gchandle_new(Object* object, bool /*pinned*/) {
  ++roots;
  return object;
}
API Object* il2cpp_gchandle_new_weakref(Object* object, bool /*track_resurrection*/) {
  return il2cpp_gchandle_new(object, /*pinned=*/false);
}
API Object* il2cpp_gchandle_get_target(Object* root) { return root; }
API void il2cpp_gchandle_free(Object* root) { roots -= root != nullptr ? 1 : 0; }
API int64_t il2cpp_gc_get_used_size() { return 0; }
API bool il2cpp_gc_is_incremental() { return false; }
API void il2cpp_gc_collect(int /*generation*/) {}

// zmeta demands these, and the test must not reach them.
#define LACKS(name)                         \
  API void il2cpp_##name() {                \
    puts("the double lacks il2cpp_" #name); \
    exit(1);                                \
  }
LACKS(class_enum_basetype)
LACKS(class_from_system_type)
LACKS(class_get_nested_types)
LACKS(class_get_static_field_data)
LACKS(field_static_get_value)
LACKS(field_static_set_value)
LACKS(gc_collect_a_little)
LACKS(gc_start_incremental_collection)
LACKS(method_get_from_reflection)
LACKS(method_get_object)
LACKS(set_config_dir)
LACKS(set_data_dir)
LACKS(type_get_object)
LACKS(value_box)

// MSVC's static start-up library would define these two: a mark that floats are used, and the
// vtable of type_info, which is never called.
extern "C" const int _fltused = 0;
extern const void* const kTypeInfoTable asm("??_7type_info@@6B@") = nullptr;
