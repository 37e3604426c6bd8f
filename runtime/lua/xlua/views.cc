// An object shows its run-time type, or for a private class what is public of it.
#include <algorithm>

#include "runtime/lua/class_converters.h"
#include "runtime/lua/held_values.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

void AddOnce(std::vector<TypeBinding*>& types, TypeBinding& type) {
  if (std::find(types.begin(), types.end(), &type) == types.end()) types.push_back(&type);
}

std::vector<TypeBinding*> PlannedSources(Binder& binder, TypeBinding& type) {
  std::vector<TypeBinding*> sources{&type};
  if (type.is_open()) return sources;
  const Plan& plan = type.plan();
  const auto resolve = [&](uint32_t ref) -> TypeBinding& {
    return binder.Resolve(*type.assembly, ref, {type.arguments});
  };
  const std::span<const uint32_t> lineage = plan.list(type.record->lineage());
  if (IsValueType(type.kind) && !lineage.empty()) AddOnce(sources, resolve(lineage.back()));
  if (type.kind == TypeKind::Interface) AddOnce(sources, binder.CoreType(TypeKind::Object));
  for (const uint32_t ref : plan.list(type.record->interfaces())) AddOnce(sources, resolve(ref));
  return sources;
}

void AddInterfaces(Binder& binder, host::Class* klass, std::vector<TypeBinding*>& types) {
  void* cursor = nullptr;
  while (host::Class* interface = binder.host().NextInterface(klass, &cursor)) {
    TypeBinding* type = binder.TypeOf(interface);
    type ? AddOnce(types, *type) : AddInterfaces(binder, interface, types);
  }
}

bool IsLuaValue(const TypeBinding& type) {
  return IsPrimitive(type.kind) || type.kind == TypeKind::Enum || type.kind == TypeKind::String ||
         HeldLuaType(type) != LUA_TNONE ||
         (type.kind == TypeKind::Vector && type.element().kind == TypeKind::Byte);
}

}  // namespace

const View& XLuaDialect::ViewOf(host::Class* klass) {
  if (const auto known = views_.find(klass); known != views_.end()) return known->second;
  Binder& binder = environment_.binder;
  if (TypeBinding* type = binder.TypeOf(klass)) {
    const Converter* unboxer = IsLuaValue(*type) ? &Converter::Plain(environment_, *type) : nullptr;
    return views_[klass] = {&Facade::Of(environment_, *type), unboxer};
  }

  // A pattern may hide the name of a primitive or of String, but not its values.
  const Converter* hidden = FindConverterOfClass(environment_, klass);
  if (hidden != nullptr && IsLuaValue(hidden->type())) {
    return views_[klass] = {&Facade::Of(environment_, hidden->type()), hidden};
  }

  TypeBinding& object = binder.CoreType(TypeKind::Object);
  TypeBinding& objects = binder.ArrayOf(object, 0);
  TypeBinding* nearest = binder.IsAssignable(binder.ClassOf(objects), klass) ? &objects : nullptr;
  std::vector<TypeBinding*> interfaces;
  for (host::Class* step = klass; nearest == nullptr;) {
    AddInterfaces(binder, step, interfaces);
    step = environment_.host.BaseOf(step);
    nearest = step ? binder.TypeOf(step) : &object;
  }
  // A facade of its own, since its members are not just those of the public base.
  Facade& facade = Facade::New(environment_, *nearest);
  std::vector<TypeBinding*>& sources = sources_[&facade] = PlannedSources(binder, *nearest);
  for (TypeBinding* interface : interfaces) AddOnce(sources, *interface);
  return views_[klass] = {&facade, nullptr};
}

const std::vector<TypeBinding*>& XLuaDialect::SourcesOf(Facade& facade) {
  if (const auto known = sources_.find(&facade); known != sources_.end()) return known->second;
  std::vector<TypeBinding*> sources = PlannedSources(environment_.binder, facade.type);
  return sources_.try_emplace(&facade, std::move(sources)).first->second;
}

}  // namespace zmeta::lua::xlua
