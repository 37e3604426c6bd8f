// A Method's general path: first calls, conversions that run code, and all errors.
#include <array>
#include <cstring>

#include "runtime/binding/constants.h"
#include "runtime/binding/core_calls.h"
#include "runtime/lua/calls/overloads.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/values/stack_ranker.h"
#include "runtime/lua/values/vector_converter.h"

namespace zmeta::lua {
namespace {

[[noreturn]] void FailAsMiscounted(Environment& environment, lua_State* L, Member& member,
                                   Arguments arguments) {
  const Arity arity = ArityOf(*member.signature, environment.dialect->name());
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
  const vm::Slot argument = vm::At(L, index);
  if (!argument.is_pointer()) return FindStructVariable(argument, converter, scratch);
  const OpaqueValue* opaque = converter.environment().Get<OpaqueHandles>().Find(L, index);
  return opaque && &opaque->converter->type() == &converter.type() ? opaque->place : nullptr;
}

void* ReadGiven(lua_State* L, int index, const Parameter& parameter, const Converter& converter,
                void* scratch) {
  if (parameter.by_ref()) {
    if (void* variable = FindVariable(L, index, converter, scratch)) return variable;
    if (parameter.is_out() && lua_isnil(L, index)) return scratch;
  }
  return converter.Detach(converter.Require(L, index, scratch), scratch);
}

void ReadTypeMissing(Environment& environment, Object** result) {
  host::Host& host = environment.host;
  host::Class* missing = host.FindCoreClass("System.Reflection", "Missing");
  host::Field* field = missing ? host.FindField(missing, "Value").field : nullptr;
  if (field == nullptr) Fail("System.Reflection.Missing.Value ", host.ExplainAbsence());
  if (!host.RunStaticConstructor(missing, result))
    environment.Get<CoreCalls>().script_errors().FailWith(result);
  host.ReadStatic(field, result);
}

// A Lua number would be boxed as another type, so for `object` or an interface this pushes the box.
void PushDefault(Environment& environment, lua_State* L, const Plan& plan,
                 const Parameter& parameter, const fb::Constant& constant) {
  Object* object = nullptr;
  if (Has(*parameter.record, fb::ParameterFlags::Missing)) {
    ReadTypeMissing(environment, &object);
  } else {
    PushConstant(environment, L, plan, constant);
    if (!IsPrimitive(constant.kind()) || !IsReference(parameter.type->kind)) return;
    const Converter& own =
        Converter::Plain(environment, environment.binder.CoreType(constant.kind()));
    uint64_t scalar = 0;
    own.Box(own.Require(L, vm::Count(L), &scalar), &object);
    vm::Pop(L);
  }
  environment.Get<ObjectTable>().PushObject(L, &object, TypeView::Of(environment, *parameter.type));
}

}  // namespace

std::string_view HintAtCall(Environment& environment, lua_State* L, const Member& member,
                            Arguments arguments) {
  if (arguments.count == 0) {
    const bool makes_struct = member.is_constructor() && IsValueType(member.owner->kind);
    return makes_struct ? "\nFor a zeroed struct, call _default()" : "";
  }
  const bool has_colon =
      member.is(fb::MemberFlags::Static) && ToTypeView(environment, L, arguments.first) != nullptr;
  return has_colon ? "\nIt is static: call it with a dot. For a System.Type, pass zlua.typeof(T)"
                   : "";
}

int Method::CallGenerally(Method& method, lua_State* L, Arguments arguments) {
  if (method.member_.is_open()) {
    if (method.inference_ == nullptr) {
      Arena& arena = method.environment_.arena;
      method.inference_ = &arena.New<Overloads>(method.environment_, method.member_.alone());
    }
    return method.inference_->Call(L, arguments);
  }
  if (method.method_ == nullptr) method.Wire();

  if (method.IsIrregular(L, arguments)) {
    arguments = method.environment_.dialect->AmendArguments(L, method.member_, arguments);
  }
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
  // Converting an argument can run a script that calls this method on another class. That would
  // change `callee_`, so it is read first.
  const host::Callee& callee = *method.callee_;
  method.ReadArguments(L, arguments, parameter_values, result + result_size);
  if (!callee(values, result)) method.FailWithException(result);

  const int top = vm::Count(L);
  void* returned =
      method.member_.is(fb::MemberFlags::ReturnsByRef) ? host::Load<void*>(result) : result;
  if (method.result_ != nullptr) returned ? method.result_->Push(L, returned) : lua_pushnil(L);
  if (method.returns_parameters_) method.PushReturnedParameters(L, parameter_values);
  return vm::Count(L) - top;
}

// It needs two words of scratch.
void* Method::ReadReceiver(lua_State* L, int index, void* scratch) {
  auto* pin = static_cast<Object**>(scratch);
  if (Instance* instance = ToInstance(L, index)) {
    if (receiver_ == Receiver::kObject) {
      environment_.host.Pin(AsObject(*instance, pin), pin);
      if (AcceptReceiver(instance->klass, pin)) return pin;
    } else if (instance->klass == owner_class_) {
      host::Store(pin + 1, instance->PinValue(environment_.host, pin));
      return pin + 1;
    }
  }
  FailWithoutReceiver(environment_, L, index, member_);
}

bool Method::IsIrregular(lua_State* L, Arguments arguments) const {
  if (arguments.count < arity_.least || arguments.count > arity_.most) return true;
  for (int index = arguments.first; index < arguments.end(); ++index) {
    const vm::Slot value = vm::Within(L, index);
    if (value.is_nil() || value.is_table()) return true;
  }
  return false;
}

Pairing Method::Pair(lua_State* L, Arguments arguments) {
  if (arguments.count == arity_.most) return Pairing::kDeclared;
  const Signature& signature = *member_.signature;
  const Pairing pairing = PairByCount(signature, arguments.count, environment_.dialect->name());
  if (pairing == Pairing::kNone) FailAsMiscounted(environment_, L, member_, arguments);
  if (pairing != Pairing::kEither) return pairing;
  const Arguments last{0, arguments.end() - 1, 1};
  if (const Pairing* known = last_pairings_->Find(environment_, L, last)) return *known;
  StackRanker ranker(environment_, L);
  return last_pairings_->Remember(environment_, L, last,
                                  PairLastArgument(ranker, signature, ranker.ValueAt(last.first)));
}

void Method::ReadArguments(lua_State* L, Arguments arguments, void** values, std::byte* scratch) {
  const Signature& signature = *member_.signature;
  const Pairing pairing = Pair(L, arguments);

  int index = arguments.first;
  const auto subject = [&] {
    return Concat(NameOf(member_), ": argument ", index - arguments.first + 1);
  };
  WithErrorPrefix(subject, [&] {
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const Parameter& parameter = signature.parameters[i];
      std::byte* address = scratch + parameters_[i].scratch_offset;
      std::byte* own = address + sizeof(uint64_t);
      if (pairing == Pairing::kGathered && i + 1 == parameters_.size()) {
        values[i] = gatherer_->Gather(L, index, arguments.end(), own);
      } else if (index < arguments.end() && parameters_[i].takes_argument) {
        values[i] = ReadGiven(L, index, parameter, *parameters_[i].converter, own);
        index += parameter.width();
      } else {
        values[i] = ReadDefault(L, i, own);
      }
      if (parameter.by_ref()) {
        host::Store(address, values[i]);
        values[i] = address;
      }
    }
  });
}

// `scratch` is zeroed, which is the right value for an `out`, a null and a `default`.
void* Method::ReadDefault(lua_State* L, size_t position, void* scratch) const {
  const Parameter& parameter = member_.signature->parameters[position];
  if (!parameter.has_default()) return scratch;
  Anchor& constant = parameters_[position].default_value;
  constant.PushOnce(L, [&] {
    PushDefault(environment_, L, member_.plan(), parameter,
                DefaultOf(environment_.binder, member_, method_, parameter));
  });
  if (!constant.slot().is_nil()) {
    const Converter& plain = parameter.rule.kind == fb::MarshalKind::Default
                                 ? *parameters_[position].converter
                                 : Converter::Plain(environment_, *parameter.type);
    plain.Detach(plain.Require(L, vm::Count(L), scratch), scratch);
  }
  vm::Pop(L);
  return scratch;
}

}  // namespace zmeta::lua
