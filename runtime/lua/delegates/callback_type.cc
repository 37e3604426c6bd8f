#include "runtime/lua/delegates/callback_type.h"

#include <cstring>
#include <string>
#include <string_view>

#include "platform/stack.h"
#include "platform/text.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"

namespace zmeta::lua {
namespace {

struct Invocation {
  const CallbackType& type;
  int function;
  void** values;
  void* result;
};

// The functions that run under lua_pcall get the Invocation as their first argument.
const Invocation& InvocationOf(lua_State* L) {
  return *static_cast<Invocation*>(lua_touserdata(L, 1));
}

void PushCall(lua_State* L, const Invocation& call) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, call.function);
  OpaqueHandles& handles = call.type.handles;
  void** next = call.values;
  for (const CallbackType::Argument& argument : call.type.arguments) {
    void* value = *next++;
    switch (argument.passing) {
      case Passing::kValue:
        argument.converter->Push(L, value);
        break;
      case Passing::kValueOfReference:
        argument.converter->Push(L, host::Load<void*>(value));
        break;
      case Passing::kHandle:
        handles.Push(L, value, *argument.converter);
        break;
      case Passing::kHandleOfReference:
        handles.Push(L, host::Load<void*>(value), *argument.converter);
        break;
      case Passing::kNothing:
        break;
    }
  }
}

// Returns the index of the next result.
int StoreResult(lua_State* L, int index, const CallbackType& type, const Converter& converter,
                void* place) {
  const uint32_t size = converter.layout().scratch_size;
  void* scratch = std::memset(ZMETA_SCRATCH(size), 0, size);
  const bool is_default = type.has_default_results && lua_isnil(L, index);
  WithErrorPrefix(
      [&] { return Concat("the result of a ", NameOf(type.delegate)); },
      [&] { converter.Store(place, is_default ? scratch : converter.Require(L, index, scratch)); });
  return index + converter.layout().width;
}

// Its arguments are the Invocation, and then the results of the script's function.
int StoreResults(lua_State* L) {
  return Guard(L, [L] {
    const Invocation& call = InvocationOf(L);
    const CallbackType& type = call.type;
    int index = 2;
    if (type.result != nullptr) index = StoreResult(L, index, type, *type.result, call.result);
    for (size_t i = 0; i < type.arguments.size(); ++i) {
      if (!type.arguments[i].is_assigned) continue;
      index = StoreResult(L, index, type, *type.arguments[i].converter,
                          host::Load<void*>(call.values[i]));
    }
    return 0;
  });
}

int CallAndStore(lua_State* L) {
  Guard(L, [L] {
    const Invocation& call = InvocationOf(L);
    ReserveStack(L, call.type.value_count + call.type.result_count);
    PushCall(L, call);
    return 0;
  });
  const CallbackType& type = InvocationOf(L).type;
  lua_call(L, type.value_count, type.result_count);
  return StoreResults(L);
}

// The next three expect the message handler on the stack. They leave one value above it, which is
// the message if there was an error, and return Lua's status.
int CallProtected(lua_State* L, Invocation call) {
  lua_pushcfunction(L, CallAndStore);
  lua_pushlightuserdata(L, &call);
  return lua_pcall(L, 1, 1, -3);
}

// This one also expects the function's result, above the handler.
int StoreProtected(lua_State* L, Invocation call) {
  lua_pushcfunction(L, StoreResults);
  lua_pushlightuserdata(L, &call);
  lua_rotate(L, -3, -1);
  return lua_pcall(L, 2, 1, -4);
}

[[gnu::always_inline]] inline int CallScalar(lua_State* L, const Invocation& call) {
  const CallbackType& type = call.type;
  lua_rawgeti(L, LUA_REGISTRYINDEX, call.function);
  for (int i = 0; i < type.value_count; ++i)
    type.arguments[i].converter->PushHot(L, call.values[i]);
  const int status = lua_pcall(L, type.value_count, 1, -2 - type.value_count);
  if (status != LUA_OK || type.result == nullptr) return status;
  uint64_t scalar = 0;
  if (type.result->ReadHot(L, -1, &scalar) == nullptr) return StoreProtected(L, call);
  type.result->Store(call.result, &scalar);
  return LUA_OK;
}

[[gnu::cold]] void LeaveFailure(std::string_view message) noexcept {
  std::u16string& failure = host::CallbackFailure();
  try {
    failure.resize(ToUtf16(message, failure).size());
  } catch (const std::bad_alloc&) {
    failure.clear();
  }
}

}  // namespace

CallbackType& CallbackType::New(Environment& environment, Type& delegate,
                                const Signature& signature) {
  const auto is_scalar = [](const Converter& converter) {
    return !converter.layout().push_allocates && converter.layout().is_quick;
  };
  const auto arguments = environment.arena.NewArray<Argument>(signature.parameters.size());
  const bool has_handles = environment.dialect->PassesHandlesTo(delegate);
  CallbackType type{environment, environment.Get<OpaqueHandles>(), delegate, arguments};
  type.has_default_results = !has_handles;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const Passing passing = PassingOf(parameter, has_handles);
    const bool is_handle = passing == Passing::kHandle || passing == Passing::kHandleOfReference;
    const Converter& converter = is_handle ? Converter::Plain(environment, *parameter.type)
                                           : Converter::For(environment, parameter);
    arguments[i] = {&converter, passing, !has_handles && parameter.is_returned()};
    if (arguments[i].is_assigned) ++type.result_count;
    if (passing != Passing::kNothing) type.value_count += converter.layout().width;
    type.is_scalar &= passing == Passing::kValue && is_scalar(converter);
  }
  if (signature.has_result()) {
    type.result = &Converter::For(environment, signature.result);
    type.result_count += type.result->layout().width;
    type.is_scalar &= is_scalar(*type.result);
  }
  return environment.arena.New<CallbackType>(type);
}

bool CallbackType::Call(int function, void** values, void* result_place, bool is_nested) const {
  lua_State* L = environment.main_thread;
  constexpr int kOwnValues = 6;
  if ((is_nested && !StackHasRoom()) || lua_checkstack(L, value_count + kOwnValues) == 0) {
    LeaveFailure("zlua: stack overflow: calls between C# and Lua nest too deeply");
    return false;
  }
  const size_t mark = handles.mark();

  lua_pushcfunction(L, ExplainError);
  const Invocation call{*this, function, values, result_place};
  const int status = is_scalar ? CallScalar(L, call) : CallProtected(L, call);
  if (status != LUA_OK) LeaveFailure(ToText(L, -1));
  lua_pop(L, 2);
  handles.CloseFrom(mark);
  return status == LUA_OK;
}

}  // namespace zmeta::lua
