#include "runtime/host/il2cpp/calls.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "platform/error.h"
#include "runtime/host/il2cpp/exceptions.h"
#include "runtime/host/il2cpp/layout.h"
#include "runtime/host/il2cpp/metadata.h"
#include "runtime/host/il2cpp/thunks.h"

namespace zmeta::host::il2cpp {
namespace {

constexpr int kAbstractClass = 0x80;

// An invoker's Callee has a bit in `context` for each of the first parameters: is it an address?
constexpr uint32_t kMaskedParameters = std::numeric_limits<uintptr_t>::digits;

// Nothing can throw here once it has been asked for each position, as CalleeOf does.
bool IsAddress(const MethodInfo* method, uint32_t position) {
  return StorageOf(method->parameters[position]) == Storage::kAddress;
}

// The Callee's `code` is the place of a pointer, since HybridCLR may replace a method's code and
// its invoker together at any time.
[[gnu::always_inline]] inline void Invoke(const Callee& self, void** arguments, uint32_t count,
                                          void** values, void* result) {
  const MethodInfo* method = InfoOf(self.method);
  const auto mask = reinterpret_cast<uintptr_t>(self.context);
  void* receiver = method->is_static() ? nullptr : Load<void*>(*arguments++);
#pragma GCC unroll 3
  for (uint32_t i = 0; i < count; ++i) {
    const bool is_address = i < kMaskedParameters ? (mask >> i & 1) != 0 : IsAddress(method, i);
    values[i] = is_address ? Load<void*>(arguments[i]) : arguments[i];
  }
  method->invoker(*static_cast<const Code*>(self.code), method, receiver, values, result);
}

void CallInvoker(const Callee& self, void** arguments, void* result) {
  const uint32_t count = InfoOf(self.method)->parameter_count;
  auto** values = static_cast<void**>(__builtin_alloca((count + 1) * sizeof(void*)));
  Invoke(self, arguments, count, values, result);
}

template <uint32_t kCount>
void CallInvokerWith(const Callee& self, void** arguments, void* result) {
  std::array<void*, kCount + 1> values;
  Invoke(self, arguments, kCount, values.data(), result);
}

Guarded InvokerCallerFor(uint32_t count) {
  constexpr std::array kUnrolled = {CallInvokerWith<0>, CallInvokerWith<1>, CallInvokerWith<2>,
                                    CallInvokerWith<3>};
  return count < kUnrolled.size() ? kUnrolled[count] : CallInvoker;
}

bool ConstructObject(const Callee& self, void** arguments, void* result) {
  Object* object = Allocate(InfoOf(self.method)->klass);
  arguments[0] = &object;
  if (!guard(self, arguments, result)) return false;
  Store(result, object);
  return true;
}

bool ConstructValue(const Callee& self, void** arguments, void* result) {
  Object* exception = nullptr;
  arguments[0] = &result;
  if (guard(self, arguments, &exception)) return true;
  Store(result, exception);
  return false;
}

bool ConstructString(const Callee& self, void** arguments, void* result) {
  Object* no_receiver = nullptr;
  arguments[0] = &no_receiver;
  return guard(self, arguments, result);
}

// A static constructor's exception is remembered, and it never runs again.
bool ReportFailedClass(const Callee& self, void** /*arguments*/, void* result) {
  Store(result, InitializeClass(InfoOf(self.method)->klass));
  return false;
}

// A method without code may have stubs that throw, and not all of them say which method it was.
// It is known by its invoker, the same as that of any open generic's method.
Invoker InvokerOfNoCode() {
  Class* open = CoreClass("System", "Nullable`1");
  void* cursor = nullptr;
  const MethodInfo* method = open == nullptr ? nullptr : api.class_get_methods(open, &cursor);
  return method == nullptr ? nullptr : method->invoker;
}

Guarded ThunkFor(const MethodInfo* method) {
  size_t count = method->is_static() ? 0 : 1;
  if (method->is_fully_shared() || CurrentLayout().IsInterpreted(method) ||
      count + method->parameter_count > kMaxThunkValues) {
    return nullptr;
  }
  std::array<Storage, kMaxThunkValues> values{Storage::kAddress};
  for (uint32_t i = 0; i < method->parameter_count; ++i) {
    values[count++] = StorageOf(method->parameters[i]);
  }
  return ChooseThunk(StorageOf(method->return_type), {values.data(), count});
}

// `code` is the method's own `code` or `virtual_code`.
Callee CalleeOf(const MethodInfo* method, const Code& code) {
  if (const Guarded thunk = ThunkFor(method)) {
    return {.entry = guard,
            .code = reinterpret_cast<void*>(code),
            .method = AsMethod(method),
            .inner = AsInner(thunk)};
  }
  uintptr_t mask = 0;
  for (uint32_t i = 0; i < method->parameter_count; ++i) {
    if (IsAddress(method, i) && i < kMaskedParameters) mask |= uintptr_t{1} << i;
  }
  return {.entry = guard,
          .code = const_cast<Code*>(&code),
          .method = AsMethod(method),
          .inner = AsInner(InvokerCallerFor(method->parameter_count)),
          .context = reinterpret_cast<void*>(mask)};
}

// A fully shared method's invoker takes the receiver for a box when it is given `virtual_code`. But
// IL2CPP leaves both pointers null if the game calls that signature only statically, and a struct
// would then be written past its end. The invoker only compares them, so any other address will do.
void MakeEntriesDiffer(const MethodInfo* method) {
  if (!method->is_fully_shared() || method->is_static() || method->virtual_code != nullptr) return;
  Code unset = nullptr;
  __atomic_compare_exchange_n(
      const_cast<Code*>(&method->code), &unset, +[] { std::abort(); },
      /*weak=*/false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

Callee DirectCalleeOf(const MethodInfo* method) {
  MakeEntriesDiffer(method);
  return CalleeOf(method, method->code);
}

Callee Wrap(Callee callee, Callee::Entry outer) {
  callee.entry = outer;
  return callee;
}

bool HaveSameParameters(const MethodInfo* a, const MethodInfo* b) {
  return std::equal(a->parameters, a->parameters + a->parameter_count, b->parameters,
                    b->parameters + b->parameter_count, [](const Type* x, const Type* y) {
                      return api.class_from_type(x) == api.class_from_type(y);
                    });
}

// A string's constructor is a placeholder. Compiled code calls the CreateString that matches it.
Callee PrepareStringConstructor(const MethodInfo* constructor) {
  const MethodInfo* factory = FindMethodIf(
      constructor->klass, "CreateString",
      [&](const MethodInfo* method) { return HaveSameParameters(method, constructor); });
  if (factory == nullptr) {
    Fail(NameOf(constructor), " needs System.String.CreateString, which was stripped from this ",
         "Player. Preserve it in a link.xml");
  }
  RequireCode(factory);
  return Wrap(DirectCalleeOf(factory), ConstructString);
}

Callee PrepareConstructor(const MethodInfo* method) {
  if (method->klass == CoreClass("System", "String")) return PrepareStringConstructor(method);
  if ((api.class_get_flags(method->klass) & kAbstractClass) != 0) {
    Fail(NameOf(api.class_get_type(method->klass)), " is abstract");
  }
  return Wrap(DirectCalleeOf(method),
              api.class_is_valuetype(method->klass) ? ConstructValue : ConstructObject);
}

}  // namespace

void RequireCode(const MethodInfo* method) {
  static const Invoker kInvokerOfNoCode = InvokerOfNoCode();
  if ((method->flags & MethodInfo::kAbstract) != 0) Fail(NameOf(method), " is abstract");
  // A fully shared method's invoker finds the code by itself.
  if (method->invoker == nullptr || method->invoker == kInvokerOfNoCode ||
      (method->code == nullptr && !method->is_fully_shared())) {
    Fail(NameOf(method), " has no code in this Player: IL2CPP compiles a generic only for the ",
         "type arguments that some C# code uses");
  }
}

Callee PrepareCall(const MethodInfo* method) {
  RequireCode(method);
  const bool is_constructor = std::string_view(method->name) == ".ctor";
  // Any other method needs an object, and making that ran the static constructor.
  const bool may_be_first_use =
      is_constructor || method->is_static() || api.class_is_valuetype(method->klass);
  if (may_be_first_use && InitializeClass(method->klass) != nullptr) {
    return {.entry = ReportFailedClass, .method = AsMethod(method)};
  }
  return is_constructor ? PrepareConstructor(method) : DirectCalleeOf(method);
}

const MethodInfo* FindOverride(const MethodInfo* method, Object* receiver) {
  Class* klass = api.object_get_class(receiver);
  // IL2CPP would index the receiver's vtable unchecked.
  if (!api.class_is_assignable_from(method->klass, klass)) {
    Fail(NameOf(method), " is not a method of ", NameOf(api.class_get_type(klass)));
  }
  // Before 2021.3.12, IL2CPP ignores the overrides of any method that has type arguments, its own
  // or its class's. So it is asked about a copy that seems to have none.
  MethodInfo plain = *method;
  plain.traits &= ~MethodInfo::kInflated;
  const MethodInfo* target = api.object_get_virtual_method(receiver, &plain);
  if (target == &plain) return method;
  // An empty or ambiguous slot holds null, or a placeholder that belongs to no class.
  if (target == nullptr || target->klass == nullptr) {
    Fail(NameOf(api.class_get_type(klass)), " has no implementation of ", NameOf(method),
         " in this Player");
  }
  return target;
}

Callee PrepareVirtualCall(const MethodInfo* target) {
  RequireCode(target);
  return CalleeOf(target, target->virtual_code);
}

}  // namespace zmeta::host::il2cpp
