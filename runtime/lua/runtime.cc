#include "runtime/lua/runtime.h"

#include <string>
#include <vector>

#include "platform/stack.h"
#include "runtime/binding/core_calls.h"
#include "runtime/lua/delegates/await.h"
#include "runtime/lua/delegates/failures.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/heaps/destroyed_objects.h"
#include "runtime/lua/heaps/strings.h"
#include "runtime/lua/module/module.h"
#include "runtime/lua/state/debugger_tool.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/state/profiler_tool.h"
#include "runtime/lua/types/extensions.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/vm/global_state.h"
#include "runtime/lua/xlua/hotfix.h"
#include "runtime/lua/xlua/xlua_dialect.h"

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
  InstallFailures(environment);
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
  AttendToDebugger(L, environment);
  return 0;
}

int ReturnHeldGlobals(lua_State* L, Environment& environment) {
  auto& held = environment.Get<HeldValues>();
  lua_pushglobaltable(L);
  lua_pushinteger(L, static_cast<lua_Integer>(held.Hold(L, vm::At(L, -1), nullptr)));
  return 1;
}

int StartTick(lua_State* L, Environment& environment) {
  if (debugger_tool != nullptr) debugger_tool->tick(L, environment);
  lua_Debug caller;
  if (lua_getstack(L, 1, &caller) == 0) environment.Get<DestroyedObjects>().CheckSome();
  environment.Get<Pacer>().Tick(L);
  xlua::TickHotfixes(L);
  GatherAwaiters(environment);
  return ResumeAwaiters(L, environment);
}

int JoinDebugger(lua_State* L, Environment& environment) {
  AttendToDebugger(L, environment);
  return 0;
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

// On failure the message is on the stack.
template <auto kFunction>
bool TryCall(lua_State* L, Environment& environment, int result_count) {
  ReserveStack(L, 2);
  lua_pushcfunction(L, CallWithArgument<kFunction>);
  lua_pushlightuserdata(L, &environment);
  return lua_pcall(L, 1, result_count, 0) == LUA_OK;
}

template <auto kFunction>
void CallProtected(lua_State* L, Environment& environment, int result_count) {
  if (!TryCall<kFunction>(L, environment, result_count)) FailWithTop(L);
}

void NoteEntryOfHost(lua_State* L, Environment& environment) {
  if (auto* watcher = CrossingWatcher::Of(environment)) watcher->NoteEntry(L, vm::Slot::Nil());
}

[[noreturn]] void FailWith(Environment& environment, const Failure& failure) {
  LeaveException(environment, failure);
  Fail(failure.message);
}

}  // namespace

int RaiseFailureOfService(lua_State* L, const char* subject, std::string_view reply) {
  return Guard(L, [=]() -> int {
    Environment& environment = *Environment::Find(L);
    return WithErrorPrefix([=] { return subject; },
                           [&]() -> int {
                             const host::Root root = host::TakeExceptionInTransit();
                             if (root == 0) Fail(reply);
                             Object* exception = nullptr;
                             environment.host.ReadRoot(root, &exception);
                             environment.host.FreeRoot(root);
                             environment.Get<CoreCalls>().script_errors().FailWith(&exception);
                           });
  });
}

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
  if (dialect == DialectName::kXLua) ownership().AllowMoves();
}

Runtime::~Runtime() = default;

void Runtime::Install(lua_State* L) {
  if (!vm::IsOurs(L)) {
    Fail("the Lua state was made by another Lua than libzmeta's. Link no other Lua");
  }
  CallProtected<InstallGlobals>(L, *environment_, 0);
}

[[gnu::cold]] void Runtime::Confine(const SandboxSettings& settings) {
  Protect(
      [&](lua_State* L) { Guard(L, [&] { return MakeSandbox(L, *environment_, settings), 0; }); });
}

bool Runtime::is_sandbox() const { return environment_->limits != nullptr; }

void Runtime::Protect(const std::function<void(lua_State*)>& body) {
  lua_State* L = BeginCall();
  if (!StackHasRoom() || lua_checkstack(L, vm::kRoomToProtect) == 0) {
    Fail("stack overflow: calls into Lua nest too deeply");
  }
  NoteEntryOfHost(L, *environment_);
  const auto run = [&](lua_State* /*L*/) {
    lua_settop(L, 0);
    body(L);
  };
  if (vm::Protect(L, ReportError, vm::Slot::Nil(), run)) return;
  FailWith(*environment_, PopFailure(*environment_, L, is_driven_by_csharp_));
}

// Each failure ends a protected call, and is taken here before the next coroutine runs. So nothing
// that goes wrong with one can lose the others.
void Runtime::Tick(size_t& waiting) {
  lua_State* L = BeginCall();
  NoteEntryOfHost(L, *environment_);
  if (!held_.is_running()) environment_->Get<OpaqueHandles>().CloseFrom(0);
  std::vector<Failure> failures;
  const int base = lua_gettop(L);
  bool is_sound = TryCall<StartTick>(L, *environment_, LUA_MULTRET);
  while (is_sound && lua_gettop(L) > base) {
    const auto first = static_cast<std::ptrdiff_t>(failures.size());
    while (lua_gettop(L) > base) {
      failures.insert(failures.begin() + first, PopFailure(*environment_, L, is_driven_by_csharp_));
    }
    is_sound = TryCall<ResumeAwaiters>(L, *environment_, LUA_MULTRET);
  }
  if (is_sound) {
    waiting = held_.table().coroutine_count();
  } else {
    // The tick itself has failed, as for want of memory. Those that are due wait for the next one.
    lua_pushnil(L);
    lua_insert(L, -2);
    failures.push_back(PopFailure(*environment_, L, is_driven_by_csharp_));
  }
  if (!failures.empty()) FailWith(*environment_, CombineFailures(*environment_, failures));
}

void Runtime::CollectCycles() { CallProtected<lua::CollectCycles>(BeginCall(), *environment_, 0); }

[[gnu::cold]] void Runtime::ShowToDebugger() {
  CallProtected<JoinDebugger>(BeginCall(), *environment_, 0);
}

[[gnu::cold]] void Runtime::StartProfiler(const char* file) {
  RequireProfiler().start(RunningThread(), *environment_, file, ProfilerTool::kUsualInterval);
}

[[gnu::cold]] const char* Runtime::StopProfiler() {
  return RequireProfiler().stop(is_lua_open() ? RunningThread() : nullptr, *environment_);
}

void Runtime::Reload(const char* module) {
  Protect([&](lua_State* L) {
    PushClosure<lua::Reload>(L, *environment_);
    lua_pushstring(L, module);
    lua_call(L, 1, 0);
  });
}

uint64_t Runtime::HoldGlobals() {
  lua_State* L = BeginCall();
  is_driven_by_csharp_ = true;
  CallProtected<ReturnHeldGlobals>(L, *environment_, 1);
  const auto id = static_cast<uint64_t>(lua_tointeger(L, -1));
  lua_pop(L, 1);
  return id;
}

void Runtime::RevokeDelegates() { held_.Close(); }

Ownership& Runtime::ownership() const { return held_.ownership(); }

lua_State* Runtime::RunningThread() const {
  if (!is_lua_open()) Fail("the Lua state is closed");
  return vm::RunningThread(environment_->main_thread);
}

lua_State* Runtime::BeginCall() const {
  lua_State* L = RunningThread();
  if (is_sandbox()) environment_->limits->BeginCall(L);
  return L;
}

bool Runtime::is_running() const {
  lua_Debug frame;
  return is_lua_open() && (ownership().has_stay() || lua_getstack(RunningThread(), 0, &frame) != 0);
}

bool Runtime::is_lua_open() const { return environment_->main_thread != nullptr; }

}  // namespace zmeta::lua
