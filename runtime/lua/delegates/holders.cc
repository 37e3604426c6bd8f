#include "runtime/lua/delegates/holders.h"

#include "platform/error.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/values/object_converter.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua {
namespace {

class HolderConverter final : public ObjectConverter {
 public:
  HolderConverter(Environment& environment, Type& type, int lua_kind)
      : ObjectConverter(environment, type),
        held_(environment.Get<HeldValues>()),
        lua_kind_(lua_kind) {}

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    if (value.type() != lua_kind_) return TakeObject(value, scratch);
    if (class_ == nullptr) return nullptr;
    auto* holder = static_cast<Object**>(scratch);
    environment().host.NewObject(class_, holder);
    host::Holder::Of(*holder).identity = reinterpret_cast<uintptr_t>(value.identity());
    host::Holder::Of(*holder).id = held_.Hold(L, value, holder);
    return scratch;
  }

  void Push(lua_State* L, void* value) const override {
    Object* holder = nullptr;
    environment().host.Pin(static_cast<Handle>(value), &holder);
    if (holder == nullptr) return vm::PushNil(L);
    const HeldTable::Id id = host::Holder::Of(holder).id;
    if (!held_.table().Holds(id)) FailAsUnheld();
    vm::Push(L, held_.table().ValueAt(HeldTable::IndexOf(id)));
  }

 private:
  [[noreturn, gnu::noinline]] void FailAsUnheld() const {
    Fail(lua_kind_ == LUA_TTABLE ? "the LuaTable" : "the LuaFunction",
         " was disposed of, or belongs to another Lua state");
  }

  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    if (lua_type(L, index) != lua_kind_) return ObjectConverter::ReadSlowly(L, index, scratch);
    host::Host& host = environment().host;
    host::Class* klass = environment().binder.ClassOf(type());
    host::Class* owner = xlua_rules::IsBridge(type()) ? host.BaseOf(klass) : klass;
    RequireZLuaField(host, RequireZLuaField(host, owner, "reference").type.klass, "reach");
    class_ = klass;
    return Take(L, vm::At(L, index), scratch);
  }

  HeldValues& held_;
  int lua_kind_;
  mutable host::Class* class_ = nullptr;  // Null until its fields have been checked.
};

[[noreturn, gnu::cold]] void FailWithoutZLua() {
  Fail("waiting for a task or a frame needs the whole of ZLua.dll in the Player");
}

}  // namespace

const Converter& NewHolderConverter(Environment& environment, Type& type, LuaKind held) {
  return environment.arena.New<HolderConverter>(
      environment, type, held == LuaKind::kTable ? LUA_TTABLE : LUA_TFUNCTION);
}

host::FieldSummary RequireZLuaField(host::Host& host, host::Class* klass, const char* name) {
  const host::FieldSummary field = host.FindField(klass, name);
  if (field.field == nullptr) {
    Fail("ZLua.dll has no field '", name, "': it was stripped, or belongs to another zmeta");
  }
  return field;
}

[[gnu::cold]] host::Class* RequireOwnClass(host::Host& host, const char* name) {
  host::Class* klass = host.FindOwnClass(name);
  if (klass == nullptr) FailWithoutZLua();
  return klass;
}

[[gnu::cold]] host::Callee PrepareOwnMethod(host::Host& host, const char* klass, const char* name,
                                            uint32_t parameter_count) {
  host::Method* method = host::FindMethod(host, host.FindOwnClass(klass), name, parameter_count);
  if (method == nullptr) FailWithoutZLua();
  return host.Prepare(method);
}

}  // namespace zmeta::lua
