// A Method's general path: optional, `params` and by-ref parameters, conversions, and all errors.
#include <cstring>

#include "runtime/binding/constants.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/method.h"
#include "runtime/lua/overloads.h"
#include "runtime/lua/ranking.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {
namespace {

[[noreturn]] void FailAsMiscounted(Environment& environment, lua_State* L, MemberBinding& member,
                                   Arguments arguments) {
  const Arity arity = ArityOf(*member.signature, member.is(fb::MemberFlags::Variadic));
  std::string expected = Concat(arity.least);
  if (arity.most != arity.least) {
    expected += arity.most == Arity::kUnlimited ? " or more" : Concat(" to ", arity.most);
  }
  Fail(NameOf(member), ": expected ", expected, expected == "1" ? " argument" : " arguments",
       " for ", SignatureKeyOf(member), ", got ", arguments.count,
       HintAtCall(environment, L, member, arguments));
}

// The variable that a by-ref argument names, or null if it is a mere value.
void* FindVariable(lua_State* L, int index, const Converter& converter, void* scratch) {
  Environment& environment = converter.environment();
  if (const OpaqueValue* opaque = environment.opaque_handles.Find(L, index)) {
    if (&opaque->converter->type() != &converter.type()) return nullptr;
    return opaque->place;
  }
  Instance* instance = ToInstance(L, index, environment);
  if (instance == nullptr || instance->form == Form::kObject ||
      &instance->view->type != &converter.type()) {
    return nullptr;
  }
  return instance->PinValue(environment.host, static_cast<Object**>(scratch));
}

void* ReadGiven(lua_State* L, int index, const ParameterSlot& slot, const Converter& converter,
                void* scratch) {
  if (slot.by_ref()) {
    if (void* variable = FindVariable(L, index, converter, scratch)) return variable;
    if (slot.is_out() && lua_isnil(L, index)) return scratch;
  }
  return converter.Detach(converter.Require(L, index, scratch), scratch);
}

void* ReadDefault(lua_State* L, const MemberBinding& member, host::Method* method,
                  const ParameterSlot& slot, Environment& environment, void* scratch) {
  if (slot.record->default_value() == kAbsent) return scratch;
  const fb::Constant& constant = DefaultOf(environment.binder, member, method, slot);
  if (constant.kind() == TypeKind::Void) return scratch;
  const Converter& plain = Converter::Plain(environment, *slot.type);
  PushConstant(environment, L, member.plan(), constant);
  plain.Detach(plain.Require(L, lua_gettop(L), scratch), scratch);
  lua_pop(L, 1);
  return scratch;
}

}  // namespace

std::string_view HintAtCall(Environment& environment, lua_State* L, const MemberBinding& member,
                            Arguments arguments) {
  if (arguments.count == 0) {
    const bool makes_struct = member.is_constructor() && IsValueType(member.owner->kind);
    return makes_struct ? "\nFor a zeroed struct, call _default()" : "";
  }
  const bool has_colon =
      member.is(fb::MemberFlags::Static) && ToFacade(environment, L, arguments.first) != nullptr;
  return has_colon ? "\nIt is static: call it with a dot. For a System.Type, pass zlua.typeof(T)"
                   : "";
}

int Method::CallGenerally(Method& method, lua_State* L, Arguments arguments) {
  if (method.member_.is_open()) {
    if (method.inference_ == nullptr) {
      Arena& arena = method.environment_.arena;
      method.inference_ =
          &arena.New<Overloads>(method.environment_, arena.Copy(std::array{&method.member_}));
    }
    return method.inference_->Call(L, arguments);
  }
  if (method.method_ == nullptr) method.Wire();

  arguments = method.environment_.dialect->AmendArguments(L, method.member_, arguments);
  const size_t count = method.parameters_.size();
  const uint32_t result_size = RoundToWords(method.result_ ? method.result_->layout().size : 0);
  const uint32_t size = result_size + method.scratch_size_;
  auto* result = static_cast<std::byte*>(std::memset(ZMETA_SCRATCH(size), 0, size));
  auto** values = static_cast<void**>(ZMETA_SCRATCH((count + 1) * sizeof(void*)));
  void** parameter_values = method.receiver_ == Receiver::kNone ? values : values + 1;

  std::array<void*, 2> receiver_scratch{};
  if (method.receiver_ == Receiver::kObject || method.receiver_ == Receiver::kValue) {
    values[0] = method.ReadReceiver(L, arguments.receiver, receiver_scratch.data());
  }
  const host::Callee& callee = *method.callee_;  // Reading may call this method on another class.
  method.ReadArguments(L, arguments, parameter_values, result + result_size);
  if (!callee(values, result)) method.FailWithException(result);
  return method.PushResults(L, result, parameter_values);
}

// Takes two words of scratch.
void* Method::ReadReceiver(lua_State* L, int index, void* scratch) {
  auto* pin = static_cast<Object**>(scratch);
  if (Instance* instance = ToInstance(L, index, environment_)) {
    if (receiver_ == Receiver::kObject) {
      environment_.host.Pin(AsObject(*instance, pin), pin);
      if (Admit(instance->klass, pin)) return pin;
    } else if (instance->klass == member_.owner->klass) {
      host::Store(pin + 1, instance->PinValue(environment_.host, pin));
      return pin + 1;
    }
  }
  FailWithoutReceiver(environment_, L, index, member_);
}

void Method::ReadArguments(lua_State* L, Arguments arguments, void** values,
                           std::byte* scratch) const {
  const Pairing pairing = Pair(environment_, L, member_, arguments);
  if (pairing == Pairing::kNone) FailAsMiscounted(environment_, L, member_, arguments);

  int index = arguments.first;
  const auto subject = [&] {
    return Concat(NameOf(member_), ": argument ", index - arguments.first + 1);
  };
  About(subject, [&] {
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const ParameterSlot& slot = member_.signature->parameters[i];
      std::byte* address = scratch + parameters_[i].scratch_offset;
      std::byte* own = address + sizeof(uint64_t);
      if (pairing == Pairing::kSpread && i + 1 == parameters_.size()) {
        values[i] =
            VectorConverter::Of(environment_, *slot.type).Gather(L, index, arguments.end(), own);
      } else if (index < arguments.end() && slot.width() > 0) {
        values[i] = ReadGiven(L, index, slot, *parameters_[i].converter, own);
        index += slot.width();
      } else {
        values[i] = ReadDefault(L, member_, method_, slot, environment_, own);
      }
      if (slot.by_ref()) {
        host::Store(address, values[i]);
        values[i] = address;
      }
    }
  });
}

int Method::PushResults(lua_State* L, void* result, void* const* values) const {
  const int top = lua_gettop(L);
  if (parameters_.size() >= LUA_MINSTACK / 2) ReserveStack(L, static_cast<int>(parameters_.size()));
  if (member_.is(fb::MemberFlags::ReturnsByRef)) result = host::Load<void*>(result);
  if (result_ != nullptr) result ? result_->Push(L, result) : lua_pushnil(L);
  for (size_t i = 0; i < parameters_.size(); ++i) {
    if (member_.signature->parameters[i].writes_back()) {
      parameters_[i].converter->Push(L, host::Load<void*>(values[i]));
    }
  }
  return lua_gettop(L) - top;
}

}  // namespace zmeta::lua
