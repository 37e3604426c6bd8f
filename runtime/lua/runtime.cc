#include "runtime/lua/runtime.h"

#include "runtime/lua/await.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/held_values.h"
#include "runtime/lua/hints.h"
#include "runtime/lua/type_table.h"
#include "runtime/lua/xlua/xlua_dialect.h"

namespace zmeta::lua {
namespace {

int NoteClosing(lua_State* /*L*/, Environment& environment) {
  environment.callbacks.Close();
  environment.main_thread = nullptr;
  return 0;
}

// Only lua_close collects what the registry keeps, and it finalizes this after all that is younger.
void WatchForClosing(lua_State* L, Environment& environment) {
  lua_newtable(L);
  lua_pushvalue(L, -1);
  Kept().Keep(L);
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
  if (FindEnvironment(L) != nullptr) Fail("zmeta is already installed in this Lua state");
  WatchForClosing(L, environment);
  InstallHints(environment, L);
  environment.objects.Install(L);
  InstallTypeTables(environment, L);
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

// Pops the message.
[[noreturn]] void FailWithTop(lua_State* L) {
  const std::string message(ToView(L, -1));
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
                                             : std::make_unique<Dialect>(*environment_)) {
  environment_->dialect = dialect_.get();
}

Runtime::~Runtime() = default;

void Runtime::Install(lua_State* L) { CallProtected<InstallGlobals>(L, *environment_, 0); }

void Runtime::Tick(size_t& waiting) {
  if (!is_lua_open()) Fail("the Lua state is closed");
  if (!environment_->callbacks.is_running()) environment_->opaque_handles.CloseFrom(0);
  waiting = 0;
  if (!environment_->await_queue) return;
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

void Runtime::RevokeDelegates() { environment_->callbacks.Close(); }

bool Runtime::is_lua_open() const { return environment_->main_thread != nullptr; }

}  // namespace zmeta::lua
