// Making Callees. A direct call into IL2CPP's code does no virtual dispatch and runs no static
// constructor, so both are settled here, once. A Callee owns nothing.
#pragma once

#include "runtime/host/il2cpp/method_info.h"

namespace zmeta::host::il2cpp {

// As Host::Prepare.
Callee PrepareCall(const MethodInfo* method);

// What the receiver's vtable holds for a virtual method. For a generic method, that is a definition
// which the caller must close.
const MethodInfo* FindOverride(const MethodInfo* method, Object* receiver);
// For a call of that override with the receiver as a Handle.
Callee PrepareVirtualCall(const MethodInfo* target);

// Throws, naming the method, if it is abstract or was never compiled.
void RequireCode(const MethodInfo* method);

}  // namespace zmeta::host::il2cpp
