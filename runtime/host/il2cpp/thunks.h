// Entries that call a method's code directly, through a pointer of its own C type. One thunk serves
// every method of its shape. There are thunks for up to four values, the receiver included: some
// words (addresses, and integers as wide), then some of just one of int32, float and double.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/host/il2cpp/exceptions.h"
#include "runtime/host/il2cpp/metadata.h"

namespace zmeta::host::il2cpp {

inline constexpr size_t kMaxThunkValues = 4;

// Null if the shape has none. The thunk reads its Callee's `code` and `method`.
Guarded ChooseThunk(Storage result, std::span<const Storage> values);

// For the same shapes, unless the result is an sbyte, the code of a delegate into a script. It is
// quicker than the typed entry for any signature.
Code ChooseCompiledEntry(Storage result, std::span<const Storage> values);

}  // namespace zmeta::host::il2cpp
