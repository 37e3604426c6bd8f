#include "runtime/lua/types/type_table.h"

#include <cstring>
#include <string_view>

#include "runtime/binding/constants.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/types/member_lookup.h"
#include "runtime/lua/types/open_statics.h"
#include "runtime/lua/types/prototype.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/interiors.h"

namespace zmeta::lua {
namespace {

enum class StaticKey { kIndex, kNewIndex, kCall, kPairs, kCount };

// The Lua values that all type tables have in common.
struct SharedTypeTableParts {
  Prototype<StaticKey> metatables;
  Anchor statics_metatable;
  Anchor assign_static;
  Anchor construct_first;
  Anchor list_type;
};

TypeView& RequireTypeView(Environment& environment, lua_State* L) {
  TypeView* view = ToTypeView(environment, L, kSelf);
  if (view == nullptr) FailAsMismatch(environment, L, kSelf, "a type table");
  return *view;
}

bool IsClosedNullable(const Type& type) {
  return type.kind == TypeKind::Nullable && !type.is_open();
}

bool PushMetatableByKey(lua_State* L, TypeView& view, std::string_view key) {
  const Type& type = view.type;
  if (type.is_open() || type.kind == TypeKind::Void) return false;
  if (IsStruct(type.kind) && (key == "__instance_mt" || key == "__byval_instance_mt")) {
    PushInstanceMetatable(L, view, Form::kValue);
  } else if (!type.is_static_class() && (key == "__instance_mt" || key == "__byobj_instance_mt")) {
    PushInstanceMetatable(L, view, Form::kObject);
  } else {
    return false;
  }
  return true;
}

// Pushes the value of a key such as __name, if the type has that key. Making these only on demand
// saves most of the cost of a type table.
bool PushMetadata(lua_State* L, TypeView& view, std::string_view key) {
  if (!key.starts_with("__")) return false;
  const Type& type = view.type;
  // A sandbox gets no address and no metatable.
  const bool is_sandbox = view.environment.binder.policy() != nullptr;
  if (key == "__klass") {
    is_sandbox ? vm::PushBoolean(L, false)
               : vm::PushPointer(L, view.environment.binder.ClassOf(view.type));
  } else if (key == "__typeid") {
    vm::PushInteger(L, view.id);
  } else if (key == "__assembly") {
    const Type* innermost = &type;
    while (IsArray(innermost->kind)) innermost = &innermost->element();
    PushText(L, innermost->assembly->name());
  } else if (key == "__fullname") {
    PushFullName(L, type);
  } else if (key == "__name") {
    IsArray(type.kind) ? PushOwnedText(L, ShortNameOf(type))
                       : PushText(L, type.plan().string(type.record->name()));
  } else if (IsValueType(type.kind) && key == (type.kind == TypeKind::Enum ? "__enum"
                                               : IsClosedNullable(type)    ? "__nullable"
                                                                           : "__struct")) {
    vm::PushBoolean(L, true);
  } else {
    return !is_sandbox && PushMetatableByKey(L, view, key);
  }
  return true;
}

// Null unless a script has used that field or property before.
Accessor* FindStaticAccessor(const TypeView* view, vm::Slot key) {
  if (view == nullptr || !view->static_accessors) return nullptr;
  const vm::Slot accessor = view->static_accessors.table()[key];
  return accessor.is_pointer() ? &AccessorAt(accessor) : nullptr;
}

TypeViews& ViewsOf(auto access) {
  return *static_cast<TypeViews*>(access.upvalue(kContextUpvalue).pointer());
}

// The shortcuts of IndexStatics and AssignStatic.

void ReadStatic(vm::Reading reading) {
  TypeView* view = ViewsOf(reading).FindByTable(reading.owner(), &TypeView::statics);
  if (view == nullptr) return reading.Decline();
  if (Accessor* accessor = FindStaticAccessor(view, reading.key())) return accessor->Read(reading);
  reading.EndWith(vm::Reading::StepOf<ReadUnknownMember<Scope::kStatic>>(view));
}

void WriteStatic(vm::Writing writing) {
  const TypeView* view = ViewsOf(writing).FindByTable(writing.owner());
  Accessor* accessor = FindStaticAccessor(view, writing.key());
  accessor ? accessor->Write(writing) : writing.Decline();
}

// Pushes as Dialect::PushMember does.
Found PushStatic(lua_State* L, TypeView& view) {
  if (Accessor* accessor = FindStaticAccessor(&view, vm::At(L, kKey))) {
    vm::PushPointer(L, accessor);
    return Found::kAccessor;
  }
  const std::string_view name = ToText(L, kKey);
  const Found found =
      PushMetadata(L, view, name) || (HasOpenStatics(view) && PushReplacedMethod(L, view))
          ? Found::kValue
          : view.environment.dialect->PushMember(L, view, Scope::kStatic, name);
  if (found != Found::kNothing) {
    (found == Found::kAccessor ? view.static_accessors : view.statics)
        .PushTable(L, /*room_for_keys=*/1);
    StoreUnderKey(L, kKey);
  } else {
    view.environment.Get<Hints>().NoteMiss(view, Scope::kStatic, vm::At(L, kKey));
  }
  return found;
}

int IndexStatics(lua_State* L, TypeViews& views) {
  lua_settop(L, kKey);
  TypeView* view = views.FindByTable(vm::At(L, kSelf), &TypeView::statics);
  if (view == nullptr) return 0;
  if (PushStatic(L, *view) == Found::kAccessor) TopAccessor(L).Get(L, 0);
  return 1;
}

int AssignStatic(lua_State* L, TypeViews& views) {
  lua_settop(L, kValue);
  TypeView& view = RequireTypeView(views.environment(), L);
  view.statics.Push(L);
  lua_pushvalue(L, kKey);
  const Found found = lua_rawget(L, -2) == LUA_TNIL ? PushStatic(L, view) : Found::kValue;
  if (found == Found::kValue && HasOpenStatics(view) &&
      !xlua_rules::FindShownMethods(view.environment.binder, view.type, Scope::kStatic,
                                    ToText(L, kKey))
           .empty()) {
    return ReplaceStaticMethod(L, view), 0;
  }
  if (found != Found::kAccessor) FailAsUnassignable(L, view, Scope::kStatic, kKey, found);
  TopAccessor(L).Set(L, 0, kValue);
  return 0;
}

// `T(value)` for a delegate type, or for a Nullable of a primitive type.
int ConstructByConversion(lua_State* L, TypeView& view) {
  Environment& environment = view.environment;
  const Converter& converter = Converter::Plain(environment, view.type);
  if (lua_gettop(L) != 2) Fail(NameOf(view.type), ": expected 1 argument, got ", lua_gettop(L) - 1);
  void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
  void* value = WithErrorPrefix([&] { return NameOf(view.type); },
                                [&] { return converter.Require(L, 2, scratch); });
  if (view.type.kind == TypeKind::Delegate) {
    environment.Get<ObjectTable>().PushObject(L, static_cast<Handle>(value), view);
  } else {
    converter.Push(L, value);
  }
  return 1;
}

[[noreturn]] void FailAsUnconstructible(const Type& type) {
  const auto reason = [&]() -> std::string_view {
    if (type.is_open()) return "it is a generic definition. Close it with zlua.make_generic_type";
    if (type.kind == TypeKind::Interface) return "it is an interface";
    if (type.kind == TypeKind::Enum) return "it is an enum. Use its constants, or zlua.box";
    if (IsStruct(type.kind))
      return "it has no public constructor. For a zeroed struct, call _default()";
    return type.is(fb::TypeFlags::Abstract) ? "it is abstract" : "it has no public constructor";
  };
  Fail("cannot construct ", NameOf(type), ": ", reason());
}

// All type tables start with this as their __call. It replaces itself with the type's constructor,
// and runs that in its own frame, where the script's wording of the arguments can be found.
int ConstructFirst(lua_State* L, Environment& environment) {
  environment.dialect->PushConstructor(L, RequireTypeView(environment, L));
  if (lua_getmetatable(L, kSelf) != 0) {
    lua_pushvalue(L, -2);
    environment.Get<SharedTypeTableParts>().metatables.Set(L, StaticKey::kCall);
    lua_pop(L, 1);
  }
  return vm::RunInstead(L);
}

int NextConstant(lua_State* L, TypeView& view) {
  constexpr int kPosition = lua_upvalueindex(2);
  const Plan& plan = view.type.plan();
  const fb::Type& record = *view.type.record;
  for (lua_Integer i = lua_tointeger(L, kPosition); i < record.members().count(); ++i) {
    const fb::Member& member = plan.member(plan.member_index(record, static_cast<uint32_t>(i)));
    const std::string_view name = plan.string(member.name());
    if (member.kind() != fb::MemberKind::Constant || !FindGroup(view.type, Scope::kStatic, name))
      continue;
    lua_pushinteger(L, i + 1);
    lua_replace(L, kPosition);
    PushText(L, name);
    // Where an enum's values are userdata, the type table has them.
    if (HasOpenStatics(view) && !view.type.is_open()) {
      view.type_table.Push(L);
      lua_getfield(L, -1, lua_tostring(L, -2));
      lua_remove(L, -2);
    } else {
      PushConstant(view.environment, L, plan,
                   ConstantOf(view.environment.binder, view.type, member));
    }
    return 2;
  }
  return 0;
}

int ListType(lua_State* L, Environment& environment) {
  TypeView& view = RequireTypeView(environment, L);
  if (view.type.kind != TypeKind::Enum) return ListStatics(L, view);
  lua_pushinteger(L, 0);
  PushClosure<NextConstant>(L, view, 1);
  return 1;
}

void PushStaticMetatable(lua_State* L, TypeView& view) {
  auto& shared = view.environment.Get<SharedTypeTableParts>();
  const Type& type = view.type;
  const auto set = [&](StaticKey key, bool is_present, const Anchor& value) {
    is_present ? value.Push(L) : vm::PushNil(L);
    shared.metatables.Set(L, key);
  };
  const bool has_statics = !IsClosedNullable(type);
  if (has_statics) {
    view.statics.PushOnce(L, [&] {
      lua_newtable(L);
      shared.statics_metatable.Push(L);
      lua_setmetatable(L, -2);
    });
    view.environment.Get<TypeViews>().Register(L, view);
    vm::Pop(L);
  }
  shared.metatables.PushCopy(L, {"__index", "__newindex", "__call", "__pairs"}, 0, [] {});
  const bool is_enum = type.kind == TypeKind::Enum;
  set(StaticKey::kIndex, has_statics, view.statics);
  set(StaticKey::kNewIndex, has_statics, shared.assign_static);
  set(StaticKey::kCall, !is_enum && !type.is_static_class() && !IsArray(type.kind),
      shared.construct_first);
  set(StaticKey::kPairs, is_enum || HasOpenStatics(view), shared.list_type);
  if (HasDefault(type)) {
    // ZLua's specification puts it in the metatable, and has `T._default` find it too.
    view.statics.Push(L);
    PushClosure<MakeDefault>(L, view);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "_default");
    lua_setfield(L, -2, "_default");
    lua_pop(L, 1);
  }
}

void PushNewTypeTable(lua_State* L, TypeView& view) {
  Type& type = view.type;
  Binder& binder = view.environment.binder;
  if (binder.policy() != nullptr) binder.policy()->RequireType(type);
  // Loading the class would add a third to the cost, and constants and closures do not need it.
  if (!binder.IsCertainlyInHost(type)) binder.ClassOf(type);
  binder.NoteUse(type);

  lua_newtable(L);
  // ZLua's specification gives a Nullable no __index, so its metadata is there from the start.
  if (IsClosedNullable(type)) {
    for (const char* key :
         {"__klass", "__typeid", "__assembly", "__fullname", "__name", "__nullable"}) {
      PushMetadata(L, view, key);
      lua_setfield(L, -2, key);
    }
  }
  PushStaticMetatable(L, view);
  lua_setmetatable(L, -2);
}

}  // namespace

void InstallTypeTables(Environment& environment, lua_State* L) {
  auto& shared = environment.Get<SharedTypeTableParts>();
  lua_createtable(L, 0, 1);
  PushClosure<IndexStatics>(L, environment.Get<TypeViews>());
  vm::SetShortcut<ReadStatic>(L);
  lua_setfield(L, -2, "__index");
  shared.statics_metatable.Set(L);
  PushClosure<AssignStatic>(L, environment.Get<TypeViews>());
  vm::SetShortcut<vm::CallInOurFrame, WriteStatic>(L);
  shared.assign_static.Set(L);
  PushClosure<ConstructFirst>(L, environment);
  shared.construct_first.Set(L);
  PushClosure<ListType>(L, environment);
  shared.list_type.Set(L);
}

void PushFullName(lua_State* L, const Type& type) {
  type.arguments.empty() ? PushText(L, type.definition_name()) : PushOwnedText(L, NameOf(type));
}

int MakeDefault(lua_State* L, TypeView& view) {
  const Converter& converter = Converter::Plain(view.environment, view.type);
  const uint32_t size = converter.layout().size;
  converter.Push(L, std::memset(ZMETA_SCRATCH(size), 0, size));
  return 1;
}

void PushPlannedConstructor(lua_State* L, TypeView& called) {
  Environment& environment = called.environment;
  Type& type = Unlifted(called.type);
  TypeView& made = TypeView::Of(environment, type);
  const auto constructors = ConstructorsOf(environment.binder, type);
  if (ConstructionOf(called.type, environment.dialect->name()) == Construction::kConversion) {
    PushClosure<ConstructByConversion>(L, made);
  } else if (!constructors.empty()) {
    PushMethods(L, made, constructors);
  } else {
    FailAsUnconstructible(type);
  }
}

void PushTypeTable(Environment& environment, lua_State* L, Type& type) {
  TypeView& view = TypeView::Of(environment, type);
  if (view.type_table) return view.type_table.Push(L);
  view.type_table.PushOnce(L, [&] { PushNewTypeTable(L, view); });
  environment.Get<TypeViews>().Register(L, view);
}

}  // namespace zmeta::lua
