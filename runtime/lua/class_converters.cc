#include "runtime/lua/class_converters.h"

#include "runtime/binding/members.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/callback_type.h"
#include "runtime/lua/held_values.h"

namespace zmeta::lua {
namespace {

TypeBinding& RequireType(Environment& environment, host::Class* klass);

// As Binder::SignatureOf, from what the host says of Invoke.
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

  const auto slot_at = [&](int position) {
    const host::TypeUse use = host.ParameterType(invoke, position);
    if (use.klass == nullptr || (use.by_ref && position == host::Host::kResult)) {
      Fail(host::FullNameOf(host, klass), " is in no plan, so it cannot have a pointer, or return ",
           "a reference");
    }
    return ParameterSlot{SingleSlot(RequireType(environment, use.klass)),
                         use.by_ref ? &kByRef : &kByValue};
  };
  const auto parameters =
      environment.arena.NewArray<ParameterSlot>(host.Summarize(invoke).parameter_count);
  for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = slot_at(static_cast<int>(i));
  return {static_cast<Slot>(slot_at(host::Host::kResult)), parameters};
}

class StandInConverter final : public ObjectConverter {
 public:
  StandInConverter(Environment& environment, TypeBinding& type)
      : ObjectConverter(environment, type, /*is_quick=*/false) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    if (type().kind == TypeKind::Delegate && lua_isfunction(L, index)) {
      // Not before, since a delegate may be its own parameter.
      if (facade().callback_type == nullptr) {
        CallbackType::Of(facade(), SignatureOfDelegate(environment(), type().klass));
      }
      environment().callbacks.MakeDelegate(L, index, facade(), static_cast<Object**>(scratch));
      return scratch;
    }
    void* object = ReadObject(L, index, scratch);
    if (object == nullptr) {
      Fail("expected ", host::FullNameOf(environment().host, type().klass), ", got ",
           Describe(environment(), L, index));
    }
    return object;
  }

  void Push(lua_State* L, void* value) const override {
    if (!environment().callbacks.PushFunctionOf(L, static_cast<Handle>(value))) {
      ObjectsConverter(environment()).Push(L, value);
    }
  }
};

// These are in the plans even where patterns hide them.
TypeBinding* FindBuiltIn(Binder& binder, const std::string& name) {
  if (name == "System.Byte[]") return &binder.ArrayOf(binder.CoreType(TypeKind::Byte), 0);
  for (const TypeKind kind : fb::EnumValuesTypeKind()) {
    if ((kind <= TypeKind::Double || kind == TypeKind::String || kind == TypeKind::Object) &&
        name == Concat("System.", fb::EnumNameTypeKind(kind))) {
      return &binder.CoreType(kind);
    }
  }
  return nullptr;
}

TypeBinding* BindClass(Environment& environment, host::Class* klass) {
  Binder& binder = environment.binder;
  host::Host& host = environment.host;
  TypeBinding* planned = binder.TypeOf(klass);
  // A pattern may hide a delegate's Invoke alone.
  if (planned != nullptr && (planned->kind != TypeKind::Delegate ||
                             FindGroup(*planned, Scope::kInstance, "Invoke") != nullptr)) {
    return planned;
  }
  const std::string name = host::FullNameOf(host, klass);
  if (TypeBinding* built_in = FindBuiltIn(binder, name)) return built_in;
  if (host.IsValueType(klass)) return nullptr;

  const TypeBinding& object = binder.CoreType(TypeKind::Object);
  const bool is_delegate = host.IsAssignable(host.FindCoreClass("System", "Delegate"), klass);
  auto& type = environment.arena.New<TypeBinding>(
      TypeBinding{.assembly = object.assembly,
                  .record = object.record,
                  .kind = is_delegate ? TypeKind::Delegate : TypeKind::Class,
                  .klass = klass});
  const int held = HeldLuaType(name);
  Facade::Of(environment, type).converter =
      held != LUA_TNONE ? &NewHolderConverter(environment, type, held)
                        : &environment.arena.New<StandInConverter>(environment, type);
  return &type;
}

TypeBinding* FindType(Environment& environment, host::Class* klass) {
  const auto known = environment.named_classes.find(klass);
  if (known != environment.named_classes.end()) return known->second;
  TypeBinding* type = BindClass(environment, klass);
  return environment.named_classes[klass] = type;
}

TypeBinding& RequireType(Environment& environment, host::Class* klass) {
  TypeBinding* type = FindType(environment, klass);
  if (type == nullptr) {
    Fail(host::FullNameOf(environment.host, klass),
         " is in no plan. Make it public, and have `zmeta build` include it");
  }
  return *type;
}

}  // namespace

const Converter* FindConverterOfClass(Environment& environment, host::Class* klass) {
  TypeBinding* type = FindType(environment, klass);
  return type ? &Converter::For(environment, SingleSlot(*type)) : nullptr;
}

const Converter& ConverterOfClass(Environment& environment, host::Class* klass) {
  return Converter::For(environment, SingleSlot(RequireType(environment, klass)));
}

}  // namespace zmeta::lua
