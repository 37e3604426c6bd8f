#include "runtime/lua/callback_type.h"

#include "platform/stack.h"
#include "runtime/binding/members.h"
#include "runtime/host/text.h"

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

int AddTraceback(lua_State* L) {
  luaL_traceback(L, L, luaL_tolstring(L, 1, nullptr), 1);
  return 1;
}

void PushCall(lua_State* L, const Invocation& call) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, call.function);
  OpaqueHandles& handles = call.type.facade.environment.opaque_handles;
  void** argument = call.arguments;
  for (const CallbackType::Parameter& parameter : call.type.parameters) {
    void* value = *argument++;
    if (parameter.passing == Passing::kValue) {
      parameter.converter->Push(L, value);
    } else {
      handles.Push(L, parameter.passing == Passing::kHandle ? value : host::Load<void*>(value),
                   *parameter.converter);
    }
  }
}

// The function's results follow the Invocation.
int StoreResult(lua_State* L) {
  return Guard(L, [L] {
    const Invocation& call = InvocationOf(L);
    const Converter& converter = *call.type.result;
    void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
    About([&] { return Concat("the result of a ", NameOf(call.type.facade.type)); },
          [&] { converter.Store(call.result, converter.Require(L, 2, scratch)); });
    return 0;
  });
}

int CallAndStore(lua_State* L) {
  Guard(L, [L] {
    const Invocation& call = InvocationOf(L);
    ReserveStack(L, call.type.value_count);
    PushCall(L, call);
    return 0;
  });
  const CallbackType& type = InvocationOf(L).type;
  lua_call(L, type.value_count, type.result ? type.result->layout().width : 0);
  return type.result ? StoreResult(L) : 0;
}

// Both return Lua's status. `handler` is the index of the message handler.
int CallProtected(lua_State* L, Invocation& call, int handler) {
  lua_pushcfunction(L, CallAndStore);
  lua_pushlightuserdata(L, &call);
  return lua_pcall(L, 1, 0, handler);
}

int CallScalar(lua_State* L, Invocation& call, int handler) {
  PushCall(L, call);
  const Converter* converter = call.type.result;
  const int status = lua_pcall(L, call.type.value_count, converter ? 1 : 0, handler);
  if (status != LUA_OK || converter == nullptr) return status;
  uint64_t scalar = 0;
  if (converter->Read(L, handler + 1, &scalar) != nullptr) {
    converter->Store(call.result, &scalar);
    return LUA_OK;
  }
  lua_pushcfunction(L, StoreResult);
  lua_pushlightuserdata(L, &call);
  lua_pushvalue(L, handler + 1);
  return lua_pcall(L, 2, 0, handler);
}

void LeaveFailure(std::string_view message) noexcept {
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
  const Signature& signature = environment.binder.SignatureOf(invoke);
  const auto is_scalar = [](const Converter* converter) {
    return converter->layout().storage == Storage::kScalar && converter->layout().is_quick;
  };

  const auto parameters = environment.arena.NewArray<Parameter>(signature.parameters.size());
  CallbackType type{facade, parameters, nullptr, 0, true};
  for (size_t i = 0; i < parameters.size(); ++i) {
    const ParameterSlot& slot = signature.parameters[i];
    if (slot.by_ref() || slot.marshal.kind == fb::MarshalKind::OpaqueValue) {
      parameters[i] = {&Converter::Plain(environment, *slot.type),
                       slot.by_ref() ? Passing::kHandleOfReference : Passing::kHandle};
    } else {
      parameters[i] = {&Converter::For(environment, slot), Passing::kValue};
    }
    type.value_count += parameters[i].converter->layout().width;
    type.is_scalar &=
        parameters[i].passing == Passing::kValue && is_scalar(parameters[i].converter);
  }
  if (signature.result.type->kind != TypeKind::Void) {
    type.result = &Converter::For(environment, signature.result);
    type.is_scalar &= is_scalar(type.result);
  }
  facade.callback_type = &environment.arena.New<CallbackType>(type);
  return *facade.callback_type;
}

bool CallbackType::Call(int function, void** arguments, void* result_place) const {
  Environment& environment = facade.environment;
  lua_State* L = environment.main_thread;
  constexpr int kOwnSlots = 6;
  if (!StackHasRoom() || lua_checkstack(L, value_count + kOwnSlots) == 0) {
    LeaveFailure("zlua: stack overflow: calls between C# and Lua nest too deeply");
    return false;
  }
  const size_t handles = environment.opaque_handles.mark();
  const int handler = lua_gettop(L) + 1;
  lua_pushcfunction(L, AddTraceback);
  Invocation call{*this, function, arguments, result_place};
  const int status = is_scalar ? CallScalar(L, call, handler) : CallProtected(L, call, handler);
  if (status != LUA_OK) LeaveFailure(ToView(L, -1));
  lua_settop(L, handler - 1);
  environment.opaque_handles.CloseFrom(handles);
  return status == LUA_OK;
}

}  // namespace zmeta::lua
