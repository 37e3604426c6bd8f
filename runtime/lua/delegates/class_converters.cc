#include "runtime/lua/delegates/class_converters.h"

#include <string>

#include "platform/error.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/delegates/delegate_converter.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/members.h"

namespace zmeta::lua {
namespace {

struct TypesOfClasses {
  struct Known {
    Type* type;
    const Converter* converter;  // Null until it is asked for.
  };
  AddressMap<host::Class, Known> known;
};

Type& RequireType(Environment& environment, host::Class* klass);

// The signature of a delegate that has no plan, from what the host says of its Invoke.
Signature SignatureOfDelegate(Environment& environment, host::Class* klass) {
  static const fb::Parameter kByValue(0, kAbsent, 0, 0);
  static const fb::Parameter kByRef(0, kAbsent, static_cast<uint16_t>(fb::ParameterFlags::ByRef),
                                    0);
  host::Host& host = environment.host;
  void* cursor = nullptr;
  host::Method* invoke = host.NextMethod(klass, &cursor);
  while (invoke != nullptr && host.Summarize(invoke).name != "Invoke") {
    invoke = host.NextMethod(klass, &cursor);
  }
  if (invoke == nullptr) Fail(host::FullNameOf(host, klass), " has no Invoke method");

  const auto parameter_at = [&](int position) {
    const host::TypeUse use = host.ParameterType(invoke, position);
    if (use.klass == nullptr || (use.by_ref && position == host::Host::kResult)) {
      Fail(host::FullNameOf(host, klass), " is in no plan, so it cannot have a pointer, or return ",
           "a reference");
    }
    return Parameter{AsOneValue(RequireType(environment, use.klass)),
                     use.by_ref ? &kByRef : &kByValue};
  };
  const auto parameters =
      environment.arena.NewArray<Parameter>(host.Summarize(invoke).parameter_count);
  for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = parameter_at(static_cast<int>(i));
  return {static_cast<MarshalledType>(parameter_at(host::Host::kResult)), parameters};
}

class StandInConverter final : public DelegateConverter {
 public:
  using DelegateConverter::DelegateConverter;

  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    const bool may_fit = type().kind == TypeKind::Delegate || !lua_isfunction(L, index);
    void* object = may_fit ? DelegateConverter::ReadSlowly(L, index, scratch) : nullptr;
    if (object != nullptr) return object;
    FailAsMismatch(environment(), L, index, host::FullNameOf(environment().host, klass()));
  }

  void Push(lua_State* L, void* value) const override {
    if (!callbacks().PushFunctionOf(L, static_cast<Handle>(value))) {
      ObjectsConverter(environment()).Push(L, value);
    }
  }

 private:
  Signature ReadSignature() const override { return SignatureOfDelegate(environment(), klass()); }
  host::Class* klass() const { return environment().binder.KnownClass(type()); }
};

// The types that Lua has values for. They are in the plans even if `--exclude` hides them.
Type* FindBuiltIn(Binder& binder, const std::string& name) {
  if (name == "System.Byte[]") return &binder.ArrayOf(binder.CoreType(TypeKind::Byte), 0);
  for (const TypeKind kind : fb::EnumValuesTypeKind()) {
    if ((kind <= TypeKind::Double || kind == TypeKind::String || kind == TypeKind::Object) &&
        name == Concat("System.", fb::EnumNameTypeKind(kind))) {
      return &binder.CoreType(kind);
    }
  }
  return nullptr;
}

Type* BindClass(Environment& environment, host::Class* klass) {
  Binder& binder = environment.binder;
  host::Host& host = environment.host;
  Type* planned = binder.TypeOf(klass);
  // `--exclude` may hide a delegate's Invoke and leave the type. It then counts as unplanned.
  if (planned != nullptr && (planned->kind != TypeKind::Delegate ||
                             FindGroup(*planned, Scope::kInstance, "Invoke") != nullptr)) {
    return planned;
  }
  const std::string name = host::FullNameOf(host, klass);
  if (Type* built_in = FindBuiltIn(binder, name)) return built_in;
  if (host.IsValueType(klass)) return nullptr;

  const bool is_delegate = host.IsAssignable(host.FindCoreClass("System", "Delegate"), klass);
  Type& type = binder.NewStandIn(klass, is_delegate ? TypeKind::Delegate : TypeKind::Class);
  const LuaKind held = KindHeldBy(name);
  (held != LuaKind::kOther ? NewHolderConverter(environment, type, held)
                           : environment.arena.New<StandInConverter>(environment, type))
      .UseAsPlainConverter();
  return &type;
}

Type* FindType(Environment& environment, host::Class* klass) {
  auto& known = environment.Get<TypesOfClasses>().known;
  if (const auto* found = known.Find(klass)) return found->type;
  return known.Set(environment.arena, klass, {BindClass(environment, klass), nullptr}).type;
}

Type& RequireType(Environment& environment, host::Class* klass) {
  Type* type = FindType(environment, klass);
  if (type == nullptr) {
    Fail(host::FullNameOf(environment.host, klass),
         " is in no plan. Make it public, and have `zmeta build` include it");
  }
  return *type;
}

}  // namespace

const Converter* FindConverterOfClass(Environment& environment, host::Class* klass) {
  auto& known = environment.Get<TypesOfClasses>().known;
  if (const auto* found = known.Find(klass); found && found->converter) return found->converter;
  Type* type = FindType(environment, klass);
  if (type == nullptr) return nullptr;
  const Converter& converter = Converter::For(environment, AsOneValue(*type));
  return known.Set(environment.arena, klass, {type, &converter}).converter;
}

const Converter& ConverterOfClass(Environment& environment, host::Class* klass) {
  RequireType(environment, klass);
  return *FindConverterOfClass(environment, klass);
}

}  // namespace zmeta::lua
