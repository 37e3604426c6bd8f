// Making Callees. A direct call into IL2CPP's code does no virtual dispatch and runs no static
// constructor, so both are settled here, once. A Callee owns nothing.
//
// These may throw managed exceptions as well as std::runtime_error.
#pragma once

#include "runtime/host/il2cpp/method_info.h"

namespace zmeta::host::il2cpp {

// As Host::Prepare and Host::PrepareOverride.
Callee PrepareCall(const MethodInfo* method);
Callee PrepareVirtualCall(const MethodInfo* method, Object* receiver);

// Throws, naming the method, if it is abstract or was never compiled.
void RequireCode(const MethodInfo* method);

}  // namespace zmeta::host::il2cpp
