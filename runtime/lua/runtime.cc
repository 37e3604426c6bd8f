#include "runtime/lua/runtime.h"

#include <string>

#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/heaps/destroyed_objects.h"
#include "runtime/lua/heaps/strings.h"
#include "runtime/lua/module/module.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/types/extensions.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/vm/global_state.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/await.h"

namespace zmeta::lua {
namespace {

int NoteClosing(lua_State* /*L*/, Environment& environment) {
  environment.Get<HeldValues>().Close();
  environment.main_thread = nullptr;
  return 0;
}

// Leaves a table with a finalizer in the registry, which only lua_close collects. Lua finalizes
// newer objects first, so the finalizers of scripts still find the state open.
void WatchForClosing(lua_State* L, Environment& environment) {
  lua_newtable(L);
  lua_pushvalue(L, -1);
  luaL_ref(L, LUA_REGISTRYINDEX);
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
  environment.Get<Anchors>().Install(L);
  environment.Get<Pacer>().Install(L);
  environment.Get<Strings>().Install(L);
  InstallTypeTables(environment, L);
  // These two are made now, so that asking for a missing member allocates nothing.
  environment.Get<Hints>();
  environment.Get<Extensions>();
  environment.dialect->InstallGlobals(L);
  PreloadModule(environment, L);
  return 0;
}

int ReturnHeldGlobals(lua_State* L, Environment& environment) {
  auto& held = environment.Get<HeldValues>();
  lua_pushglobaltable(L);
  lua_pushinteger(L, static_cast<lua_Integer>(held.Hold(L, vm::At(L, -1), nullptr)));
  return 1;
}

// Returns the errors of the coroutines that failed, or nil.
int DoTick(lua_State* L, Environment& environment) {
  lua_Debug caller;
  if (lua_getstack(L, 1, &caller) == 0) environment.Get<DestroyedObjects>().CheckSome();
  environment.Get<Pacer>().Tick(L);
  return ResumeAwaiters(L, environment);
}

int OpenLibraries(lua_State* L) {
  luaL_openlibs(L);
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
void CallProtected(lua_State* L, Environment& environment, int result_count) {
  ReserveStack(L, 2);
  lua_pushcfunction(L, CallWithArgument<kFunction>);
  lua_pushlightuserdata(L, &environment);
  if (lua_pcall(L, 1, result_count, 0) != LUA_OK) FailWithTop(L);
}

}  // namespace

// AddressSanitizer sees only the blocks of malloc.
#ifdef __SANITIZE_ADDRESS__
OwnLuaState::OwnLuaState() : L_(luaL_newstate()) {
#else
OwnLuaState::OwnLuaState() : L_(vm::NewState(BlockPool::Reallocate, &pool_)) {
#endif
  if (L_ == nullptr) throw std::bad_alloc();
  lua_pushcfunction(L_, OpenLibraries);
  if (lua_pcall(L_, 0, 0, 0) == LUA_OK) return;
  lua_close(L_);
  throw std::bad_alloc();
}

OwnLuaState::~OwnLuaState() { lua_close(L_); }

Runtime::Runtime(Binder& binder, DialectName dialect)
    : environment_(std::make_unique<Environment>(binder)),
      dialect_(dialect == DialectName::kXLua ? std::make_unique<xlua::XLuaDialect>(*environment_)
                                             : std::make_unique<ZLuaDialect>(*environment_)),
      held_(environment_->Get<HeldValues>()) {
  environment_->dialect = dialect_.get();
}

Runtime::~Runtime() = default;

void Runtime::Install(lua_State* L) {
  if (!vm::IsOurs(L)) {
    Fail("the Lua state was made by another Lua than libzmeta's. Link no other Lua");
  }
  CallProtected<InstallGlobals>(L, *environment_, 0);
}

void Runtime::Tick(size_t& waiting) {
  if (!is_lua_open()) Fail("the Lua state is closed");
  if (!held_.is_running()) environment_->Get<OpaqueHandles>().CloseFrom(0);
  lua_State* L = environment_->main_thread;
  CallProtected<DoTick>(L, *environment_, 1);
  waiting = held_.table().coroutine_count();
  if (!lua_isnil(L, -1)) FailWithTop(L);
  lua_pop(L, 1);
}

void Runtime::CollectCycles(lua_State* L) {
  CallProtected<lua::CollectCycles>(L, *environment_, 0);
}

uint64_t Runtime::HoldGlobals(lua_State* L) {
  CallProtected<ReturnHeldGlobals>(L, *environment_, 1);
  const auto id = static_cast<uint64_t>(lua_tointeger(L, -1));
  lua_pop(L, 1);
  return id;
}

void Runtime::RevokeDelegates() { held_.Close(); }

bool Runtime::is_lua_open() const { return environment_->main_thread != nullptr; }

}  // namespace zmeta::lua
