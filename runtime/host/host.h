// All that zmeta asks of a managed runtime. Mono and IL2CPP implement it.
//
// The collector may move objects, and sees neither Lua's heap nor malloc's. So a reference is
// passed as a Handle, the address of a place that the collector knows: a slot of a rooted array, a
// field of a pinned object, or a variable on the C stack. A host function that yields an object
// writes it through an `Object**`, which must be on the C stack; there it pins the object for as
// long as the variable lives. A pointer read from any other Handle is good only until the next
// call of the host or of Lua. (Under Mono's hybrid suspend, a frame is sure to be scanned only
// after the host has been entered from it.)
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/host/callback.h"
#include "runtime/host/object_layout.h"

namespace zmeta::host {

struct Assembly;
struct Class;
struct Field;
struct Method;

// A method made ready to call. Each of `arguments` points to a value: a Handle for a reference,
// a pointer to a pointer for a by-ref, and for a scalar eight bytes that hold it extended.
//
// An instance method's receiver comes first: by-ref if a value type declares the method, else a
// Handle that is not null. A constructor leaves that place free for the host, and its result is the
// new object or value. `result` is on the C stack, zeroed, aligned to eight and at least that long.
// A call that throws returns false, with the exception in `result`.
struct Callee {
  using Entry = bool (*)(const Callee& self, void** arguments, void* result);

  bool operator()(void** arguments, void* result) const { return entry(*this, arguments, result); }

  Entry entry = nullptr;
  // The rest is the host's own.
  void* code = nullptr;
  Method* method = nullptr;
  Entry inner = nullptr;
  void* context = nullptr;
};

// The GUID that identifies one compilation of an assembly, with its bytes in file order.
using Mvid = std::array<uint8_t, 16>;

struct ClassName {
  const char* name_space;
  const char* name;
  Class* enclosing;  // Null unless the class is nested.
  uint32_t token;    // Only a hint, since a linker renumbers. With 0, the names alone are used.
};

struct ValueLayout {
  uint32_t size;
  bool holds_references;
};

struct MethodSummary {
  std::string_view name;
  uint32_t parameter_count;
  bool is_static;
  bool is_generic;
  bool is_overridable;  // Virtual, not final, and its class is not sealed.
};

// The type of a parameter, result or field.
struct TypeUse {
  Class* klass;  // Without the by-ref. Null for a pointer of any kind.
  bool by_ref;
};

struct FieldSummary {
  Field* field = nullptr;
  TypeUse type{};
  bool is_static = false;
  uint32_t offset = 0;  // Of an instance field, from the object's start, for a struct too.
};

struct Identity {
  Class* klass;
  uint32_t hash;  // Stays the same when the object moves.
};

struct Dimension {
  int32_t lower_bound;
  uint32_t length;
};

// Whether a struct has [StructLayout(Size = n)], which changes the registers that IL2CPP passes it
// in. IL2CPP cannot tell that of a struct with a `Pack`, so it asks. The answer may be to throw.
using SizeQuery = std::function<bool(Class* value_type)>;

enum class RootKind {
  kPinned,
  kWeak,  // Reads as null once nothing but finalizers can reach the object.
  // Reads as null once the object is freed. IL2CPP lacks this kind, and gives the Root 0.
  kWeakUntilFreed,
};
using Root = uintptr_t;

// One Host serves one Lua state, on a thread that the runtime knows. No managed exception leaves
// any of its functions; what cannot be done is a std::runtime_error, unless null is promised.
// Pointers to metadata, Callees and delegates stay valid after the Host is gone.
class Host {
 public:
  static constexpr int kResult = -1;  // As a parameter's position.

  virtual ~Host() = default;

  // Assemblies and classes. None of these runs a static constructor.

  // Loads the assembly if the runtime can. Null if there is none of exactly that name.
  virtual Assembly* FindAssembly(const char* name) = 0;
  // Empty on a host that keeps none.
  virtual std::optional<Mvid> MvidOf(Assembly* assembly) = 0;
  // Ends a sentence such as "Foo.Bar ...": why the host may lack something planned, and the cure.
  virtual std::string_view ExplainAbsence() const = 0;

  // Null if absent. Allocates nothing of ours.
  virtual Class* FindClass(Assembly* assembly, const ClassName& name) = 0;
  // A top-level class of the core library, or null.
  virtual Class* FindCoreClass(const char* name_space, const char* name) = 0;
  // T[] for a rank of 0, else T[*], T[,] and so on.
  virtual Class* ArrayClass(Class* element, uint32_t rank) = 0;
  // As Type.AssemblyQualifiedName.
  virtual std::string QualifiedName(Class* klass) = 0;
  virtual bool IsValueType(Class* klass) = 0;
  // Null for System.Object and for an interface.
  virtual Class* BaseOf(Class* klass) = 0;
  // Those that the class itself lists, in turn, then null. `*cursor` starts as null.
  virtual Class* NextInterface(Class* klass, void** cursor) = 0;
  virtual ValueLayout LayoutOf(Class* value_type) = 0;
  // Whether an object of class `from`, a box if that is a value type, is a `to`.
  virtual bool IsAssignable(Class* to, Class* from) = 0;

  // Members. A closed generic class lists its methods in the order of its definition.

  // The method that a plan's hints point to, or null. It may be the wrong one.
  virtual Method* GuessMethod(Class* klass, uint32_t token, uint32_t ordinal) = 0;
  // The class's own methods in turn, then null. `*cursor` starts as null.
  virtual Method* NextMethod(Class* klass, void** cursor) = 0;
  virtual MethodSummary Summarize(Method* method) = 0;
  virtual TypeUse ParameterType(Method* method, int position) = 0;
  // For types that have no class to compare, in the style `System.Collections.Generic.List<T>[]&`.
  // A function pointer reads as System.IntPtr.
  virtual std::string ParameterTypeName(Method* method, int position) = 0;
  // Only a field that the class itself declares; else `field` is null.
  virtual FieldSummary FindField(Class* klass, const char* name) = 0;

  // Calls. A static constructor has run before the method does, and if it throws, so does each
  // call or the preparation.

  // For a call with no virtual dispatch.
  virtual Callee Prepare(Method* method) = 0;
  // For calls of a virtual method on every object of the receiver's class. The receiver is always
  // passed as a Handle.
  virtual Callee PrepareOverride(Method* method, Handle receiver) = 0;

  // False if the static constructor throws, now or earlier.
  virtual bool RunStaticConstructor(Class* klass, Object** exception) = 0;
  // Where a static field lies, which never changes. Null if it has no such place, as when each
  // thread has its own. The static constructor must have run.
  virtual void* StaticPlace(Field* field) = 0;
  // Thread-static fields too. `value` is on the C stack when read, and a Handle for a reference.
  virtual void ReadStatic(Field* field, void* value) = 0;
  virtual void WriteStatic(Field* field, const void* value) = 0;

  // Objects.

  // Zeroed, with no constructor run; a box for a value type.
  virtual void NewObject(Class* klass, Object** result) = 0;
  // `value` is on the C stack. As in C#, a Nullable gives null or a box of its value.
  virtual void NewBox(Class* value_type, const void* value, Object** result) = 0;
  virtual void NewString(std::u16string_view text, Object** result) = 0;
  virtual void NewArray(Class* array_class, std::span<const Dimension> dimensions,
                        Object** result) = 0;
  // An object of this class is a Holder. Without zmeta's own classes, it has only the id.
  virtual Class* CallbackTargetClass(Class* delegate_class) = 0;
  // A delegate whose calls go to the callback handler, with the id that `target` holds. Two
  // delegates of one class and target are equal.
  virtual void NewDelegate(Class* delegate_class, Handle target, const SizeQuery& is_sized,
                           Object** result) = 0;
  virtual Dimension DimensionOf(Handle array, uint32_t index) = 0;

  void Pin(Handle object, Object** pinned) {
    if (pins_in_region_) return PinInRegion(object, pinned);
    *pinned = *object;
  }
  virtual Class* ClassOfObject(Object* pinned) = 0;
  // Pins too. A null object has no class.
  virtual Identity Identify(Handle object, Object** pinned) = 0;
  // These two tell the collector of the write. `place` is on the C stack or does not move.
  virtual void StoreReference(Object** place, Handle value) = 0;
  virtual void StoreStruct(void* place, const void* value, Class* klass) = 0;

  virtual Root NewRoot(Handle object, RootKind kind) = 0;
  virtual void ReadRoot(Root root, Object** result) = 0;
  virtual void FreeRoot(Root root) = 0;

  // About how many bytes the managed heap holds, garbage included. It takes a few instructions.
  virtual size_t HeapSize() = 0;
  // These do nothing while the game has disabled the collector. If that is incremental,
  // StartCollection only starts, and ContinueCollection does a slice and says if more remains.
  virtual void CollectGarbage() = 0;
  virtual void StartCollection() = 0;
  virtual bool ContinueCollection() = 0;
  // On the web, CollectGarbage only starts a collection, unless a task that was given here calls
  // it. The latest task runs between two frames, if the Host still exists, and must not throw.
  // Elsewhere this returns false.
  virtual bool RunBetweenFrames(const std::function<void()>& /*task*/) { return false; }

  // A class of runtime/managed/Support.cs or ScriptErrors.cs. Null in an IL2CPP Player that lacks
  // ZLua.dll.
  virtual Class* FindOwnClass(const char* name) = 0;
  // A static `object` field outside the core library, for StaticRoots. Null if the game has none.
  virtual Field* FindRootsField() = 0;

  // Between metadata and System.Type or System.Reflection.MethodInfo objects.

  virtual void TypeObject(Class* klass, Object** result) = 0;
  virtual Class* ClassOfTypeObject(Handle runtime_type) = 0;
  // For the `Value` of a RuntimeTypeHandle.
  virtual Class* ClassOfTypeHandle(void* handle) = 0;
  virtual void MethodObject(Method* method, Object** result) = 0;
  virtual Method* MethodOfObject(Handle runtime_method) = 0;

 protected:
  // Where native code runs outside the collector's protocol, a copy on the C stack does not pin an
  // object unless it is made inside.
  bool pins_in_region_ = false;
  virtual void PinInRegion(Handle /*object*/, Object** /*pinned*/) {}
};

}  // namespace zmeta::host
