// The names that xLua adds to a type's planned ones, and its ways to construct.
#include "schema/model/members.h"

#include "runtime/lua/calls/closures.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/extensions.h"
#include "runtime/lua/types/member_lookup.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/interiors.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

struct Event {
  Method& add;
  Method& remove;
};

// obj:Changed('+', f), or T.Changed('+', f).
int ChangeEvent(lua_State* L, Event& event) {
  const Member& member = event.add.member();
  const int sign = member.is(fb::MemberFlags::Static) ? 1 : 2;
  const std::string_view operation = ToText(L, sign);
  if (operation != "+" && operation != "-") {
    Fail(NameOf(member), ": call an event with '+' or '-', then the handler");
  }
  return (operation == "+" ? event.add : event.remove).Call(L, {1, sign + 1, vm::Count(L) - sign});
}

bool PushEvent(Environment& environment, lua_State* L, Type& type, Scope scope,
               std::string_view name) {
  const auto event = xlua_rules::FindEvent(environment.binder, type, scope, name);
  if (!event) return false;
  PushClosure<ChangeEvent>(L, environment.arena.New<Event>(Method::Of(environment, event->add),
                                                           Method::Of(environment, event->remove)));
  return true;
}

int CastFrom(lua_State* L, TypeView& view) {
  PushEnum(view.environment, L, 1, view.type);
  return 1;
}

bool PushStaticExtra(lua_State* L, TypeView& view, std::string_view name) {
  Environment& environment = view.environment;
  Type& type = view.type;
  if (name == "UnderlyingSystemType") {
    PushTypeObject(L, view);
  } else if (name == "__CastFrom" && type.kind == TypeKind::Enum) {
    PushClosure<CastFrom>(L, view);
  } else {
    Type* nested = xlua_rules::FindNestedType(environment.binder, type, name);
    if (nested == nullptr) return false;
    PushTypeTable(environment, L, *nested);
  }
  return true;
}

// Replaces the integer on top of the stack with an enum's userdata, if the constant is of an enum.
void ShowAsEnum(Environment& environment, lua_State* L, Member& constant) {
  Type& declared = *environment.binder.SignatureOf(constant).result.type;
  if (declared.kind != TypeKind::Enum) return;
  PushEnum(environment, L, vm::Count(L), declared);
  lua_replace(L, -2);
}

Found PushMeaning(lua_State* L, TypeView& view, Scope scope, const xlua_rules::Meaning& meaning) {
  if (!meaning.methods.empty()) {
    PushMethods(L, view, meaning.methods);
    return Found::kValue;
  }
  const Found found = PushValueMember(L, view, scope, meaning.value);
  if (lua_isinteger(L, -1) != 0) ShowAsEnum(view.environment, L, meaning.value.any());
  return found;
}

int ConstructStruct(lua_State* L, TypeView& view) {
  constexpr int kOverloadsUpvalue = 2;  // It is null if the struct has no constructor.
  auto* overloads = static_cast<Overloads*>(vm::Upvalue(L, kOverloadsUpvalue).pointer());
  const Arguments arguments{1, 2, vm::Count(L) - 1};
  Method* method = overloads ? overloads->Choose(L, arguments) : nullptr;
  if (method != nullptr) return method->Call(L, arguments);
  if (arguments.count == 0) return MakeDefault(L, view);
  if (overloads == nullptr) Fail(NameOf(view.type), ": expected no arguments");
  overloads->FailAsUnmatched(L, arguments);
}

}  // namespace

Found XLuaDialect::PushMember(lua_State* L, TypeView& view, Scope scope, std::string_view name) {
  if (scope == Scope::kInstance && !has_extensions_) {
    environment_.Get<Extensions>().UseAll(environment_.binder.MarkedExtensionClasses());
    has_extensions_ = true;
  }
  Binder& binder = environment_.binder;
  if (const auto opened = xlua_rules::FindOpened(binder, view.type, scope, name)) {
    return PushMeaning(L, view, scope, *opened);
  }
  // Most names are the type's own, and finding those must not open its interfaces' plans.
  Type* own = &view.type;
  const bool is_own = FindGroup(*own, scope, name) != nullptr;
  if (!is_own && scope == Scope::kStatic && PushStaticExtra(L, view, name)) return Found::kValue;
  const bool is_sought_alone = is_own || xlua_rules::IsBlacklisted(*own, name);
  for (Type* source : is_sought_alone ? TypeList(&own, 1) : SourcesOf(view)) {
    if (scope == Scope::kStatic && !xlua_rules::ShowsStaticsOf(*own, *source)) break;
    TypeView& origin = TypeView::Of(environment_, *source);
    if (!is_sought_alone && source->kind == TypeKind::Interface && scope == Scope::kInstance &&
        !FindMethods(binder, *source, scope, name).empty()) {
      PushMethods(L, origin, xlua_rules::FindInInterfaces(binder, SourcesOf(view), [&](Type& each) {
                    return FindMethods(binder, each, scope, name);
                  }));
      return Found::kValue;
    }
    const Found found = PushPlannedMember(L, origin, scope, name);
    if (lua_isinteger(L, -1) != 0 && scope == Scope::kStatic) {
      ShowAsEnum(environment_, L,
                 binder.MemberOf(*source, FindGroup(*source, scope, name)->target()));
    }
    if (found != Found::kNothing) return found;
    lua_pop(L, 1);
    if (PushEvent(environment_, L, *source, scope, name)) return Found::kValue;
  }
  lua_pushnil(L);
  return Found::kNothing;
}

void XLuaDialect::PushConstructor(lua_State* L, TypeView& view) {
  Type& type = view.type;
  const Construction construction = ConstructionOf(type, name());
  if (construction == Construction::kClosing) return PushClosure<MakeGenericType>(L, environment_);
  const Candidates constructors = xlua_rules::ShownConstructorsOf(environment_.binder, type);
  if (construction != Construction::kConstructorOrDefault) {
    const bool has_opened =
        !constructors.empty() && xlua_rules::IsOpened(environment_.binder, type);
    return has_opened ? PushMethods(L, view, constructors) : ZLuaDialect::PushConstructor(L, view);
  }
  vm::PushPointer(L, constructors.empty() ? nullptr : &Overloads::Of(environment_, constructors));
  PushClosure<ConstructStruct>(L, view, 1);
}

}  // namespace zmeta::lua::xlua
