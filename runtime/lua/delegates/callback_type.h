// One call from C# into a Lua function.
#pragma once

#include <span>

#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/opaque_handles.h"

namespace zmeta::lua {

// How the arguments and the result of one delegate type cross.
struct CallbackType {
  struct Argument {
    const Converter* converter;
    Passing passing;
    bool is_assigned;  // Whether one of the function's further results is stored into it.
  };

  // `signature` is that of the delegate's Invoke.
  static CallbackType& New(Environment& environment, Type& delegate, const Signature& signature);

  // Calls the function that the registry has under that reference. On failure the message is in
  // host::CallbackFailure(). It neither throws nor raises.
  bool Call(int function, void** values, void* result_place, bool is_nested) const;

  Environment& environment;
  OpaqueHandles& handles;
  Type& delegate;
  std::span<const Argument> arguments;
  const Converter* result = nullptr;  // Null for void.
  int value_count = 0;                // How many Lua values the function is given,
  int result_count = 0;               // and how many it should return.
  bool has_default_results = false;   // Whether a nil result stands for zero or false.
  // Whether the arguments can be pushed, and the result read, with no risk of a Lua error.
  bool is_scalar = true;
  RegistryRef callbacks{};  // A table from each function to the index of its Callback.
};

}  // namespace zmeta::lua
