// One call from C# into a Lua function.
#pragma once

#include "runtime/lua/converter.h"

namespace zmeta::lua {

// How the arguments and the result of one delegate type cross.
struct CallbackType {
  struct Parameter {
    enum class Passing { kValue, kHandle, kHandleOfReference, kValueOfReference, kNothing };

    const Converter* converter;
    Passing passing;
    bool is_assigned = false;  // From one of the function's results, after its own.
  };

  static CallbackType& Of(Facade& facade);
  // For a delegate that is in no plan.
  static CallbackType& Of(Facade& facade, const Signature& signature);

  // Calls the function that the registry has under that reference. On failure the message is in
  // host::CallbackFailure(). It neither throws nor raises.
  bool Call(int function, void** arguments, void* result, bool is_nested) const;

  Facade& facade;
  std::span<const Parameter> parameters;
  const Converter* result;  // Null for void.
  int value_count;
  int result_count;
  bool has_default_results;  // Nil stands for zero or false.
  // Whether the arguments can be pushed, and the result read, with no risk of a Lua error.
  bool is_scalar;
  Kept callbacks{};  // Function to the index of its Callback.
};

}  // namespace zmeta::lua
