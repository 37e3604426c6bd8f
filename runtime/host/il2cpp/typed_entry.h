// A function of any C signature, made without generating code, which iOS forbids.
//
// An entry saves the argument registers, and a CallLayout says what they mean. The
// layout is reached through the call's last argument, the MethodInfo, but where that lies depends
// on the signature too. So there is one tiny entry for each place where it may lie.
#pragma once

#include <optional>

#include "runtime/host/il2cpp/typed_call.h"

namespace zmeta::host::il2cpp {

// Empty on a platform that has no typed entry.
std::optional<Abi> NativeAbi();

// Null if the arguments take too much of the stack.
Code TypedEntryFor(const CallLayout& layout);

}  // namespace zmeta::host::il2cpp
