// A function of any C signature, made without generating code, which iOS forbids.
//
// A few lines of assembly save the argument registers, and a CallLayout says what they mean. The
// layout is reached through the call's last argument, the MethodInfo, but where that lies depends
// on the signature too. So there is one tiny entry for each place where it may lie.
#pragma once

#include <optional>

#include "runtime/host/il2cpp/abi.h"
#include "runtime/host/il2cpp/method_info.h"

namespace zmeta::host::il2cpp {

struct TypedMethod {
  HybridMethodInfo info;  // First, because its address is what callers pass.
  CallLayout layout;      // Of all arguments, ending with that address.
  // Gets the address of each argument, and a zeroed result rounded up to eight bytes. May throw.
  void (*body)(void** arguments, void* result) = nullptr;
};

// Empty on a platform that has no typed entry.
std::optional<Abi> NativeAbi();

// Null if the arguments take too much of the stack.
Code TypedEntryFor(const CallLayout& layout);

}  // namespace zmeta::host::il2cpp
