// The names that xLua adds to a type's planned ones, and its ways to construct.
#include "runtime/binding/relations.h"
#include "runtime/lua/library.h"
#include "runtime/lua/overloads.h"
#include "runtime/lua/type_table.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua::xlua {
namespace {

struct Event {
  Method& add;
  Method& remove;
};

// obj:Changed('+', f), or T.Changed('+', f).
int ChangeEvent(lua_State* L, Event& event) {
  const MemberBinding& member = event.add.member();
  const int sign = member.is(fb::MemberFlags::Static) ? 1 : 2;
  const std::string_view operation = ToView(L, sign);
  if (operation != "+" && operation != "-") {
    Fail(NameOf(member), ": call an event with '+' or '-', then the handler");
  }
  return (operation == "+" ? event.add : event.remove).Call(L, {1, sign + 1, lua_gettop(L) - sign});
}

// A name with a prefix or a suffix, built without allocating anew, since misses come here.
std::string_view Join(Environment& environment, std::string_view first, std::string_view second,
                      std::string_view third = {}) {
  return environment.utf8_buffer.assign(first).append(second).append(third);
}

Method* FindAccessor(Environment& environment, TypeBinding& type, Scope scope,
                     std::string_view prefix, std::string_view name) {
  const std::vector<MemberBinding*> methods =
      FindMethods(environment.binder, type, scope, Join(environment, prefix, name));
  if (methods.empty() || !methods.front()->is(fb::MemberFlags::EventAccessor)) return nullptr;
  return &Method::Of(environment, *methods.front());
}

bool PushEvent(Environment& environment, lua_State* L, TypeBinding& type, Scope scope,
               std::string_view name) {
  Method* add = FindAccessor(environment, type, scope, "add_", name);
  Method* remove = add ? FindAccessor(environment, type, scope, "remove_", name) : nullptr;
  if (remove != nullptr) PushClosure<ChangeEvent>(L, environment.arena.New<Event>(*add, *remove));
  return remove != nullptr;
}

int CastFrom(lua_State* L, Facade& facade) {
  PushEnum(facade.environment, L, 1, facade.type);
  return 1;
}

// In the type, or else in its nearest base that has one of the name.
TypeBinding* FindNested(Environment& environment, TypeBinding& type, std::string_view name) {
  Binder& binder = environment.binder;
  if (TypeBinding* nested =
          binder.FindType(*type.assembly, Join(environment, type.definition_name(), "+", name))) {
    // A type inside a generic one has its parameters too.
    const bool closes = type.definition != nullptr &&
                        nested->record->generic_parameters().count() == type.arguments.size();
    return closes ? &binder.Close(*nested, type.arguments) : nested;
  }
  const std::span<const uint32_t> bases = type.plan().list(type.record->lineage());
  if (type.kind != TypeKind::Class || type.is_open() || bases.empty()) return nullptr;
  TypeBinding& base = binder.Resolve(*type.assembly, bases.back(), {type.arguments});
  const bool is_higher = base.plan().list(base.record->lineage()).size() < bases.size();
  return is_higher ? FindNested(environment, base, name) : nullptr;
}

bool PushStaticExtra(lua_State* L, Facade& facade, std::string_view name) {
  Environment& environment = facade.environment;
  TypeBinding& type = facade.type;
  if (name == "UnderlyingSystemType") {
    PushTypeObject(environment, L, type);
  } else if (name == "__CastFrom" && type.kind == TypeKind::Enum) {
    PushClosure<CastFrom>(L, facade);
  } else {
    TypeBinding* nested = FindNested(environment, type, name);
    if (nested == nullptr) return false;
    PushTypeTable(environment, L, *nested);
  }
  return true;
}

// The plan gives an enum constant as an integer.
void ShowAsEnum(Environment& environment, lua_State* L, TypeBinding& type, std::string_view name) {
  MemberBinding& constant =
      environment.binder.MemberOf(type, FindGroup(type, Scope::kStatic, name)->target());
  TypeBinding& declared = *environment.binder.SignatureOf(constant).result.type;
  if (declared.kind != TypeKind::Enum) return;
  PushEnum(environment, L, lua_gettop(L), declared);
  lua_replace(L, -2);
}

struct StructConstructor {
  Facade& facade;
  Overloads* overloads;
};

int ConstructStruct(lua_State* L, StructConstructor& self) {
  const Arguments arguments{1, 2, lua_gettop(L) - 1};
  Method* method = self.overloads ? self.overloads->Choose(L, arguments) : nullptr;
  if (method != nullptr) return method->Call(L, arguments);
  if (arguments.count == 0) return MakeDefault(L, self.facade);
  if (self.overloads == nullptr) Fail(NameOf(self.facade.type), ": expected no arguments");
  self.overloads->FailAsUnmatched(L, arguments);
}

}  // namespace

Found XLuaDialect::PushMember(lua_State* L, Facade& facade, Scope scope, std::string_view name) {
  // Most names are the type's own, and finding those must not open its interfaces' plans.
  TypeBinding* own = &facade.type;
  const bool is_own = FindGroup(*own, scope, name) != nullptr;
  if (!is_own && scope == Scope::kStatic && PushStaticExtra(L, facade, name)) return Found::kValue;
  for (TypeBinding* source : is_own ? TypeList(&own, 1) : TypeList(SourcesOf(facade))) {
    if (scope == Scope::kStatic && source != own && source->kind == TypeKind::Interface) break;
    const Found found = PushPlannedMember(L, Facade::Of(environment_, *source), scope, name);
    if (lua_isinteger(L, -1) != 0 && scope == Scope::kStatic)
      ShowAsEnum(environment_, L, *source, name);
    if (found != Found::kNothing) return found;
    lua_pop(L, 1);
    if (PushEvent(environment_, L, *source, scope, name)) return Found::kValue;
  }
  if (scope == Scope::kInstance && !has_extensions_) {
    environment_.extension_classes = environment_.binder.MarkedExtensionClasses();
    has_extensions_ = true;
  }
  lua_pushnil(L);
  return Found::kNothing;
}

void XLuaDialect::PushConstructor(lua_State* L, Facade& facade) {
  TypeBinding& type = facade.type;
  if (type.is_open()) return PushClosure<MakeGenericType>(L, environment_);
  if (type.kind != TypeKind::Struct && type.kind != TypeKind::Decimal)
    return Dialect::PushConstructor(L, facade);
  Arena& arena = environment_.arena;
  const auto constructors = arena.Copy(ConstructorsOf(environment_.binder, type));
  Overloads* overloads =
      constructors.empty() ? nullptr : &arena.New<Overloads>(environment_, constructors);
  PushClosure<ConstructStruct>(L, arena.New<StructConstructor>(facade, overloads));
}

}  // namespace zmeta::lua::xlua
