// Mono's metadata and objects as the Host interface names them, and questions about them that
// Mono's API answers only in a roundabout way. All need a ManagedRegion.
#pragma once

#include <initializer_list>
#include <string>

#include "runtime/host/host.h"
#include "runtime/host/mono/api.h"

namespace zmeta::host::mono {

inline MonoImage* ToMono(Assembly* assembly) { return reinterpret_cast<MonoImage*>(assembly); }
inline MonoClass* ToMono(Class* klass) { return reinterpret_cast<MonoClass*>(klass); }
inline MonoClassField* ToMono(Field* field) { return reinterpret_cast<MonoClassField*>(field); }
inline MonoMethod* ToMono(Method* method) { return reinterpret_cast<MonoMethod*>(method); }
inline MonoObject* ToMono(Object* object) { return reinterpret_cast<MonoObject*>(object); }

inline Class* FromMono(MonoClass* klass) { return reinterpret_cast<Class*>(klass); }
inline Method* FromMono(MonoMethod* method) { return reinterpret_cast<Method*>(method); }
// Strings, arrays and reflection objects have types of their own in Mono's headers.
inline Object* AsObject(void* object) { return static_cast<Object*>(object); }

// These throw if a type that they need cannot be loaded.
MonoMethodSignature* SignatureOf(MonoMethod* method);
MonoVTable* VTableOf(MonoClass* klass);

// Of Host::kResult too.
MonoType* TypeAt(MonoMethod* method, int position);

// Whether the method has type parameters of its own, closed or not.
bool IsGeneric(MonoMethod* method);

bool HoldsReferences(MonoClass* value_type);

MonoMethod* CoreMethod(const char* name_space, const char* type, const char* name, int parameters);

void FreeHandle(Root root);

// Calls through mono_runtime_invoke, which is slow. A managed exception becomes a ManagedError.
MonoObject* Invoke(MonoMethod* method, void* receiver, std::initializer_list<void*> arguments);

}  // namespace zmeta::host::mono
