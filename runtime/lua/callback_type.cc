#include "runtime/lua/callback_type.h"

#include <cstring>

#include "platform/stack.h"
#include "runtime/binding/members.h"
#include "runtime/binding/wiring.h"
#include "runtime/host/text.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/hints.h"

namespace zmeta::lua {
namespace {

using Passing = CallbackType::Parameter::Passing;

struct Invocation {
  const CallbackType& type;
  int function;
  void** arguments;
  void* result;
};

// The protected functions get it as their first argument.
const Invocation& InvocationOf(lua_State* L) {
  return *static_cast<Invocation*>(lua_touserdata(L, 1));
}

void PushCall(lua_State* L, const Invocation& call) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, call.function);
  OpaqueHandles& handles = call.type.facade.environment.opaque_handles;
  void** argument = call.arguments;
  for (const CallbackType::Parameter& parameter : call.type.parameters) {
    void* value = *argument++;
    switch (parameter.passing) {
      case Passing::kValue:
        parameter.converter->Push(L, value);
        break;
      case Passing::kValueOfReference:
        parameter.converter->Push(L, host::Load<void*>(value));
        break;
      case Passing::kHandle:
        handles.Push(L, value, *parameter.converter);
        break;
      case Passing::kHandleOfReference:
        handles.Push(L, host::Load<void*>(value), *parameter.converter);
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
  About(
      [&] { return Concat("the result of a ", NameOf(type.facade.type)); },
      [&] { converter.Store(place, is_default ? scratch : converter.Require(L, index, scratch)); });
  return index + converter.layout().width;
}

// The function's results follow the Invocation.
int StoreResults(lua_State* L) {
  return Guard(L, [L] {
    const Invocation& call = InvocationOf(L);
    const CallbackType& type = call.type;
    int index = 2;
    if (type.result != nullptr) index = StoreResult(L, index, type, *type.result, call.result);
    for (size_t i = 0; i < type.parameters.size(); ++i) {
      if (!type.parameters[i].is_assigned) continue;
      index = StoreResult(L, index, type, *type.parameters[i].converter,
                          host::Load<void*>(call.arguments[i]));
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

// These three return Lua's status, and leave one value above the message handler.
int CallProtected(lua_State* L, Invocation call) {
  lua_pushcfunction(L, CallAndStore);
  lua_pushlightuserdata(L, &call);
  return lua_pcall(L, 1, 1, -3);
}

// The result lies above the handler.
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
    type.parameters[i].converter->PushHot(L, call.arguments[i]);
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
    failure.resize(host::ToUtf16(message, failure).size());
  } catch (const std::bad_alloc&) {
    failure.clear();
  }
}

}  // namespace

CallbackType& CallbackType::Of(Facade& facade) {
  if (facade.callback_type != nullptr) return *facade.callback_type;
  Environment& environment = facade.environment;
  MemberBinding& invoke = InvokeMethodOf(environment.binder, facade.type);
  if (invoke.is(fb::MemberFlags::ReturnsByRef)) {
    Fail(NameOf(facade.type), " returns a reference, which a Lua function cannot");
  }
  WireMethod(environment.binder, invoke);  // Confirms the signature that arguments are read by.
  return Of(facade, environment.binder.SignatureOf(invoke));
}

CallbackType& CallbackType::Of(Facade& facade, const Signature& signature) {
  Environment& environment = facade.environment;
  const auto is_scalar = [](const Converter* converter) {
    return !converter->layout().is_userdata && converter->layout().is_quick;
  };

  const auto parameters = environment.arena.NewArray<Parameter>(signature.parameters.size());
  const bool has_handles = environment.dialect->PassesHandlesTo(facade.type);
  CallbackType type{facade, parameters, nullptr, 0, 0, !has_handles, true};
  for (size_t i = 0; i < parameters.size(); ++i) {
    const ParameterSlot& slot = signature.parameters[i];
    if (slot.by_ref() && !has_handles) {
      parameters[i] = {&Converter::For(environment, slot),
                       slot.is_out() ? Passing::kNothing : Passing::kValueOfReference,
                       slot.writes_back()};
      type.result_count += slot.writes_back() ? 1 : 0;
    } else if (slot.by_ref() || slot.marshal.kind == fb::MarshalKind::OpaqueValue) {
      parameters[i] = {&Converter::Plain(environment, *slot.type),
                       slot.by_ref() ? Passing::kHandleOfReference : Passing::kHandle};
    } else {
      parameters[i] = {&Converter::For(environment, slot), Passing::kValue};
    }
    if (parameters[i].passing != Passing::kNothing)
      type.value_count += parameters[i].converter->layout().width;
    type.is_scalar &=
        parameters[i].passing == Passing::kValue && is_scalar(parameters[i].converter);
  }
  if (signature.result.type->kind != TypeKind::Void) {
    type.result = &Converter::For(environment, signature.result);
    type.result_count += type.result->layout().width;
    type.is_scalar &= is_scalar(type.result);
  }
  facade.callback_type = &environment.arena.New<CallbackType>(type);
  return *facade.callback_type;
}

bool CallbackType::Call(int function, void** arguments, void* result_place, bool is_nested) const {
  Environment& environment = facade.environment;
  lua_State* L = environment.main_thread;
  constexpr int kOwnSlots = 6;
  if ((is_nested && !StackHasRoom()) || lua_checkstack(L, value_count + kOwnSlots) == 0) {
    LeaveFailure("zlua: stack overflow: calls between C# and Lua nest too deeply");
    return false;
  }
  const size_t handles = environment.opaque_handles.mark();

  lua_pushcfunction(L, ExplainError);
  const Invocation call{*this, function, arguments, result_place};
  const int status = is_scalar ? CallScalar(L, call) : CallProtected(L, call);
  if (status != LUA_OK) LeaveFailure(ToView(L, -1));
  lua_pop(L, 2);
  environment.opaque_handles.CloseFrom(handles);
  return status == LUA_OK;
}

}  // namespace zmeta::lua
