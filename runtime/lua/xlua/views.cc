// An object shows its run-time type, or for a class that no plan has, its bases and interfaces.
#include <algorithm>

#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

void AddOnce(std::vector<Type*>& types, Type& type) {
  if (std::find(types.begin(), types.end(), &type) == types.end()) types.push_back(&type);
}

void AddInterfaces(Binder& binder, host::Class* klass, std::vector<Type*>& types) {
  void* cursor = nullptr;
  while (host::Class* interface = binder.host().NextInterface(klass, &cursor)) {
    Type* type = binder.TypeOf(interface);
    type ? AddOnce(types, *type) : AddInterfaces(binder, interface, types);
  }
}

}  // namespace

const Appearance& XLuaDialect::AppearanceOf(host::Class* klass) {
  if (const Appearance* known = appearances_.Find(klass)) return *known;
  Binder& binder = environment_.binder;
  if (Type* type = binder.TypeOf(klass)) {
    const Converter* unboxer =
        xlua_rules::IsUnboxed(*type) ? &Converter::Plain(environment_, *type) : nullptr;
    return appearances_.Set(klass, {&TypeView::Of(environment_, *type), unboxer});
  }

  // `--exclude` may hide the name of a primitive type or of String, but not its values.
  const Converter* hidden = FindConverterOfClass(environment_, klass);
  if (hidden != nullptr && xlua_rules::IsUnboxed(hidden->type())) {
    return appearances_.Set(klass, {&TypeView::Of(environment_, hidden->type()), hidden});
  }

  Type& object = binder.CoreType(TypeKind::Object);
  Type& objects = binder.ArrayOf(object, 0);
  Type* nearest = binder.IsAssignable(binder.ClassOf(objects), klass) ? &objects : nullptr;
  std::vector<Type*> interfaces;
  for (host::Class* step = klass; nearest == nullptr;) {
    AddInterfaces(binder, step, interfaces);
    step = environment_.host.BaseOf(step);
    nearest = step ? binder.TypeOf(step) : &object;
  }
  // The class gets a view of its own, since it shows its interfaces as well as its public base.
  TypeView& view = environment_.Get<TypeViews>().New(*nearest);
  std::vector<Type*> sources = xlua_rules::MemberSourcesOf(binder, *nearest);
  for (Type* interface : interfaces) AddOnce(sources, *interface);
  sources_.Set(&view, environment_.arena.Copy(sources));
  return appearances_.Set(klass, {&view, nullptr});
}

TypeList XLuaDialect::SourcesOf(TypeView& view) {
  if (const TypeList* known = sources_.Find(&view)) return *known;
  const auto sources = xlua_rules::MemberSourcesOf(environment_.binder, view.type);
  return sources_.Set(&view, environment_.arena.Copy(sources));
}

}  // namespace zmeta::lua::xlua
