#include "runtime/lua/runtime.h"

#include <string>

#include "runtime/lua/delegates/callbacks.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/types/extensions.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/await.h"

namespace zmeta::lua {
namespace {

int NoteClosing(lua_State* /*L*/, Environment& environment) {
  environment.Get<Callbacks>().Close();
  environment.main_thread = nullptr;
  return 0;
}

// Leaves a table with a finalizer in the registry, which only lua_close collects. Lua finalizes
// newer objects first, so the finalizers of scripts still find the state open.
void WatchForClosing(lua_State* L, Environment& environment) {
  lua_newtable(L);
  lua_pushvalue(L, -1);
  RegistryRef().Set(L);
  lua_createtable(L, 0, 1);
  PushClosure<NoteClosing>(L, environment);
  lua_setfield(L, -2, "__gc");
  // Nothing raises from here on, so the state counts as open exactly if its closing will be seen.
  lua_setmetatable(L, -2);
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  environment.main_thread = lua_tothread(L, -1);
  lua_pop(L, 2);
}

int InstallGlobals(lua_State* L, Environment& environment) {
  if (Environment::Find(L) != nullptr) Fail("zmeta is already installed in this Lua state");
  WatchForClosing(L, environment);
  environment.Attach(L);
  environment.Get<TypeViews>().Install(L);
  environment.Get<ObjectTable>().Install(L);
  InstallTypeTables(environment, L);
  // These two are made now, so that asking for a missing member allocates nothing.
  environment.Get<Hints>();
  environment.Get<Extensions>();
  environment.dialect->InstallGlobals(L);
  return 0;
}

int Connect(lua_State* L, Environment& environment) {
  constexpr int kToken = 2;
  HandOverGlobals(environment, L, static_cast<uint32_t>(lua_tointeger(L, kToken)));
  return 0;
}

template <auto kFunction>
int CallWithArgument(lua_State* L) {
  return Guard(L, [L] { return kFunction(L, *static_cast<Environment*>(lua_touserdata(L, 1))); });
}

// Pops a message, and throws it.
[[noreturn]] void FailWithTop(lua_State* L) {
  const std::string message(ToText(L, -1));
  lua_pop(L, 1);
  Fail(message);
}

template <auto kFunction>
void CallProtected(lua_State* L, Environment& environment, int result_count,
                   lua_Integer number = 0) {
  ReserveStack(L, 3);
  lua_pushcfunction(L, CallWithArgument<kFunction>);
  lua_pushlightuserdata(L, &environment);
  lua_pushinteger(L, number);
  if (lua_pcall(L, 2, result_count, 0) != LUA_OK) FailWithTop(L);
}

}  // namespace

Runtime::Runtime(Binder& binder, DialectName dialect)
    : environment_(std::make_unique<Environment>(binder)),
      dialect_(dialect == DialectName::kXLua ? std::make_unique<xlua::XLuaDialect>(*environment_)
                                             : std::make_unique<ZLuaDialect>(*environment_)),
      callbacks_(environment_->Get<Callbacks>()) {
  environment_->dialect = dialect_.get();
}

Runtime::~Runtime() = default;

void Runtime::Install(lua_State* L) { CallProtected<InstallGlobals>(L, *environment_, 0); }

void Runtime::Tick(size_t& waiting) {
  if (!is_lua_open()) Fail("the Lua state is closed");
  if (!callbacks_.is_running()) environment_->Get<OpaqueHandles>().CloseFrom(0);
  waiting = 0;
  if (!HasAwaited(*environment_)) return;
  lua_State* L = environment_->main_thread;
  CallProtected<ResumeAwaiters>(L, *environment_, 2);
  waiting = static_cast<size_t>(lua_tointeger(L, -2));
  lua_remove(L, -2);
  if (!lua_isnil(L, -1)) FailWithTop(L);
  lua_pop(L, 1);
}

void Runtime::ConnectZLua(lua_State* L, uint32_t token) {
  CallProtected<Connect>(L, *environment_, 0, token);
}

void Runtime::RevokeDelegates() { callbacks_.Close(); }

bool Runtime::is_lua_open() const { return environment_->main_thread != nullptr; }

}  // namespace zmeta::lua
