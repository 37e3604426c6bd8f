// A test double, not IL2CPP: just enough of its functions for the layout check and for exceptions.
#pragma once

#include "runtime/host/il2cpp/api.h"

namespace zmeta::host::il2cpp {

// What the double throws, and its runtime_invoke alone catches.
struct DoubleException {
  Object* object;
};

// Where the double's MethodInfo departs from the known layout.
enum class DoubleLayout {
  kKnown,
  kNoVirtualPointer,
  kFieldBeforeToken,
  kFieldAtEnd,
  kFourFieldsAtEnd,
  kHybridClrWithBools,  // Up to at least version 5.
  kHybridClrWithBits,   // As in version 8.2.
};

// Replaces the contents of `api`.
// If `apart`, methods lie at uneven distances, as in Tuanjie.
void InstallRuntimeDouble(DoubleLayout layout = DoubleLayout::kKnown, bool apart = false);

}  // namespace zmeta::host::il2cpp
