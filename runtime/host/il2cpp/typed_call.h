// The part of a typed entry that is the same on every machine.
#pragma once

#include <cstddef>

#include "runtime/host/il2cpp/abi.h"
#include "runtime/host/il2cpp/method_info.h"

namespace zmeta::host::il2cpp {

struct TypedMethod {
  HybridMethodInfo info;  // First, because its address is what callers pass.
  CallLayout layout;      // Of all arguments, ending with that address.
  // Gets the address of each argument, and a zeroed result rounded up to eight bytes. May throw.
  void (*body)(void** arguments, void* result) = nullptr;
};

// An entry fills this, and afterwards loads the result registers from the start of each array.
struct SavedCall {
  std::byte* At(const Piece& piece) {
    if (piece.area == Area::kStack) return stack + piece.offset;
    return (piece.area == Area::kInteger ? integers : floats) + piece.offset;
  }

  std::byte integers[kIntegerRegisters * kWord];
  std::byte floats[kFloatingRegisters * kWord];
  std::byte* stack;
};

// Gives the arguments to the method's body, and leaves its result in the call.
void RunTypedCall(const TypedMethod& method, SavedCall* call);

}  // namespace zmeta::host::il2cpp
