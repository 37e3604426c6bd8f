#include "runtime/lua/delegates/callback_type.h"

#include <cstring>

#include "runtime/lua/delegates/async_calls.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/opaque_handles.h"
#include "schema/model/awaiting.h"

namespace zmeta::lua {
namespace {

void PushElements(lua_State* L, Handle vector, const Converter& element) {
  Object* array = nullptr;
  element.environment().host.Pin(vector, &array);
  const size_t length = array ? host::ArrayLength(array) : 0;
  ReserveStack(L, static_cast<int>(std::min<size_t>(length, LUAI_MAXSTACK)));
  for (size_t i = 0; i < length; ++i) {
    element.Push(L, host::ArrayElements(array) + i * element.layout().size);
  }
  host::KeepPinned(array);
}

}  // namespace

CallbackType& CallbackType::New(Environment& environment, Type& delegate,
                                const Signature& signature) {
  const auto arguments = environment.arena.NewArray<Argument>(signature.parameters.size());
  const bool has_handles = !HasXLuaCallbacks(environment);
  CallbackType type{environment, delegate, arguments};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const Passing passing = PassingOf(signature, parameter, environment.dialect->name());
    const bool is_handle = passing == Passing::kHandle || passing == Passing::kHandleOfReference;
    const MarshalledType one_value = passing == Passing::kSpread
                                         ? signature.gathered()
                                         : MarshalledType{parameter.type, parameter.rule};
    const Converter& converter = is_handle ? Converter::Plain(environment, *parameter.type)
                                           : Converter::For(environment, one_value);
    arguments[i] = {&converter, passing, !has_handles && parameter.is_returned()};
    if (arguments[i].is_assigned) type.result_count += converter.layout().width;
    if (passing != Passing::kNothing) type.value_count += converter.layout().width;
    type.is_plain &= passing == Passing::kValue;
  }
  if (signature.has_result()) {
    type.result = &Converter::For(environment, signature.result);
    const Converter::Layout& layout = type.result->layout();
    type.result_count += layout.width;
    type.is_plain &= layout.width == 1 &&
                     (layout.storage == Storage::kScalar || layout.storage == Storage::kReference);
    type.is_async = type.result_count == 1 && IsGivenAsynchronously(signature.result);
  }
  type.is_plain &= type.value_count <= LUA_MINSTACK / 2 && !type.is_async;
  return environment.arena.New<CallbackType>(type);
}

void CallbackType::CallGenerally(lua_State* L, void** values, void* result_place) const {
  ReserveStack(L, value_count + result_count);
  const int function = vm::Count(L);
  auto& handles = environment.Get<OpaqueHandles>();
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Converter& converter = *arguments[i].converter;
    switch (arguments[i].passing) {
      case Passing::kValue:
        converter.Push(L, values[i]);
        break;
      case Passing::kValueOfReference:
        converter.Push(L, host::Load<void*>(values[i]));
        break;
      case Passing::kHandle:
        handles.Push(L, values[i], converter);
        break;
      case Passing::kHandleOfReference:
        handles.Push(L, host::Load<void*>(values[i]), converter);
        break;
      case Passing::kSpread:
        PushElements(L, static_cast<Handle>(values[i]), converter);
        break;
      case Passing::kNothing:
        break;
    }
  }
  if (is_async) [[unlikely]] {
    CallAsynchronously(environment, L, vm::Count(L) - function, result->type());
  } else {
    vm::Call(L, vm::Count(L) - function, result_count);
  }

  int index = 1;
  const auto store = [&](const Converter& converter, void* place) {
    StoreResult(L, index, converter, place);
    index += converter.layout().width;
  };
  if (result != nullptr) store(*result, result_place);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].is_assigned) store(*arguments[i].converter, host::Load<void*>(values[i]));
  }
}

void CallbackType::FinishResult(lua_State* L, void* taken, void* result_place) const {
  if (taken == nullptr) return StoreResult(L, 1, *result, result_place);
  result->Detach(taken, result_place);
}

void CallbackType::StoreResult(lua_State* L, int index, const Converter& converter,
                               void* place) const {
  const uint32_t size = converter.layout().scratch_size;
  void* scratch = std::memset(ZMETA_SCRATCH(size), 0, size);
  const bool is_default = HasXLuaCallbacks(environment) && vm::Within(L, index).is_nil();
  WithErrorPrefix(
      [&] { return Concat("the result of a ", NameOf(delegate)); },
      [&] { converter.Store(place, is_default ? scratch : converter.Require(L, index, scratch)); });
}

}  // namespace zmeta::lua
