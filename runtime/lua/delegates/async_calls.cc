// The coroutine's body is RunAsyncCall, which calls RunAsyncFunction in protected mode. Those two
// complete the task, so it does not matter whether a tick or a script resumes the coroutine.
#include "runtime/lua/delegates/async_calls.h"

#include <cstring>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/delegates/await.h"
#include "runtime/lua/delegates/callback_type.h"
#include "runtime/lua/delegates/failures.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/limits.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"
#include "schema/model/awaiting.h"

namespace zmeta::lua {
namespace {

struct AsyncCalls {
  Anchor metatable;
  // The methods of ZLua.Promises, which are prepared for the first promise.
  host::Callee make;
  host::Callee keep;
  host::Callee fail;
};

// A userdata, which is the first argument of each function here. Its user value is the *promise*,
// the task that we complete. A function that returns a task of its own without waiting has none.
struct AsyncCall {
  static constexpr int kIndex = 1;
  static AsyncCall& Of(lua_State* L) { return *static_cast<AsyncCall*>(lua_touserdata(L, kIndex)); }

  Environment& environment;
  Type& task;
  bool has_ended = false;
};

// `index` is that of the call.
[[gnu::cold]] void PushPromise(lua_State* L, int index, AsyncCall& call) {
  if (lua_getiuservalue(L, index, 1) != LUA_TNIL) return;
  vm::Pop(L);
  Environment& environment = call.environment;
  auto& calls = environment.Get<AsyncCalls>();
  if (calls.make.entry == nullptr) {
    calls.keep = PrepareOwnMethod(environment.host, "Promises", "Keep", 2);
    calls.fail = PrepareOwnMethod(environment.host, "Promises", "Break", 2);
    calls.make = PrepareOwnMethod(environment.host, "Promises", "New", 1);
  }
  Object* type = nullptr;
  environment.host.TypeObject(environment.binder.ClassOf(call.task), &type);
  Word promise;
  environment.Get<CoreCalls>().Run(calls.make, &type, &promise, nullptr);
  ObjectsConverter(environment).Push(L, &promise.object);
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, index, 1);
}

// Completes the promise with a result or an exception, and returns it to Lua.
[[gnu::cold]] int SettlePromise(lua_State* L, host::Callee AsyncCalls::*how, Handle outcome) {
  AsyncCall& call = AsyncCall::Of(L);
  Environment& environment = call.environment;
  PushPromise(L, AsyncCall::kIndex, call);
  call.has_ended = true;
  Word nothing;
  environment.Get<CoreCalls>().Run(environment.Get<AsyncCalls>().*how,
                                   RequireInstance(environment, L, vm::Count(L)).reference,
                                   &nothing, outcome);
  return 1;
}

// The call's __close. It cancels the task of a coroutine that a script has closed.
[[gnu::cold]] int CancelAsyncCall(lua_State* L) {
  Object* no_exception = nullptr;
  return Guard(L, [&] {
    return AsyncCall::Of(L).has_ended ? 0 : SettlePromise(L, &AsyncCalls::fail, &no_exception);
  });
}

// Once the function has returned, its result lies above the call.
constexpr int kAsyncResult = AsyncCall::kIndex + 1;

[[gnu::cold]] int KeepPromise(lua_State* L, int /*status*/, lua_KContext /*context*/) {
  return Guard(L, [L] {
    AsyncCall& call = AsyncCall::Of(L);
    Environment& environment = call.environment;
    Object* result = nullptr;
    const bool is_default = HasXLuaCallbacks(environment) && lua_isnil(L, kAsyncResult);
    if (!call.task.arguments.empty() && !is_default) {
      Type& type = call.task.element();
      const Converter& converter = Converter::For(environment, AsOneValue(type));
      const uint32_t size = converter.layout().scratch_size;
      void* scratch = std::memset(ZMETA_SCRATCH(size), 0, size);
      WithErrorPrefix(
          [&] { return Concat("the result of a ", NameOf(call.task)); },
          [&] { converter.Detach(converter.Require(L, kAsyncResult, scratch), scratch); });
      IsValueType(type.kind)
          ? environment.host.NewBox(environment.binder.ClassOf(type), scratch, &result)
          : environment.host.Pin(static_cast<Handle>(scratch), &result);
    }
    return SettlePromise(L, &AsyncCalls::keep, &result);
  });
}

// A plain Task would ignore work that the function returns, and a Task<object> would take it for
// the result. Any other Task<T> either asks for such a value or refuses it.
[[gnu::cold]] bool ReturnsOtherWork(lua_State* L, AsyncCall& call) {
  Environment& environment = call.environment;
  const bool has_result = !call.task.arguments.empty();
  const Instance* value = ToInstance(L, kAsyncResult);
  if (value == nullptr || (has_result && call.task.element().kind != TypeKind::Object))
    return false;
  if (environment.Get<CoreCalls>().Accepts(CoreCall::kTaskIsCompleted, value->klass)) return true;
  // An AsyncOperation gives nothing, so it is itself the better result.
  if (FindAsyncOperation(environment.binder, value->view->type) != nullptr) return !has_result;
  const bool has_awaiter = lua_getfield(L, kAsyncResult, kGetAwaiter) == LUA_TFUNCTION;
  vm::Pop(L);
  return has_awaiter;
}

// A function may return a task of the wanted type. C# gets that very task, unless it has been given
// the promise already, which then ends as that task does.
int TakeAsyncResult(lua_State* L, int /*status*/, lua_KContext /*context*/) {
  return Guard(L, [L] {
    AsyncCall& call = AsyncCall::Of(L);
    const Converter& converter = Converter::Plain(call.environment, call.task);
    Word scratch;
    void* task = lua_isuserdata(L, kAsyncResult) != 0 ? converter.Convert(L, kAsyncResult, &scratch)
                                                      : nullptr;
    if (task != nullptr) {
      converter.Detach(task, &scratch);
      call.has_ended = lua_getiuservalue(L, AsyncCall::kIndex, 1) == LUA_TNIL;
      lua_settop(L, AsyncCall::kIndex);
      converter.Push(L, &scratch);
      if (call.has_ended) return 1;
    } else if (!ReturnsOtherWork(L, call)) {
      return KeepPromise(L, LUA_OK, 0);
    }
    PushClosure<Await>(L, call.environment);
    lua_insert(L, -2);
    lua_callk(L, 1, 1, 0, KeepPromise);
    return KeepPromise(L, LUA_OK, 0);
  });
}

// It is given the call, the function and its arguments.
int RunAsyncFunction(lua_State* L) {
  lua_callk(L, lua_gettop(L) - kAsyncResult, 1, 0, TakeAsyncResult);
  return TakeAsyncResult(L, LUA_OK, 0);
}

// The stack of RunAsyncCall. ReportError leaves its report below itself, as for vm::Protect.
enum : int { kAsyncReport = AsyncCall::kIndex + 1, kAsyncHandler, kAsyncBody };

int EndAsyncCall(lua_State* L, int status, lua_KContext /*context*/) {
  if (status == LUA_OK || status == LUA_YIELD) return 1;
  return Guard(
      L, [L]() __attribute__((cold)) {
        Environment& environment = AsyncCall::Of(L).environment;
        lua_remove(L, kAsyncHandler);
        Object* exception = nullptr;
        if (const auto root = PopFailure(environment, L, /*wants_exception=*/true).exception) {
          environment.host.ReadRoot(*root, &exception);
        }
        return SettlePromise(L, &AsyncCalls::fail, &exception);
      });
}

int RunAsyncCall(lua_State* L) {
  lua_toclose(L, AsyncCall::kIndex);
  const int count = lua_gettop(L) - kAsyncBody;
  return EndAsyncCall(L, lua_pcallk(L, count, 1, kAsyncHandler, 0, EndAsyncCall), 0);
}

}  // namespace

void CallAsynchronously(Environment& environment, lua_State* L, int argument_count, Type& task) {
  constexpr int kOwnValues = kAsyncBody + 2;
  ReserveStack(L, kOwnValues + 2);
  // A sandbox counts each new coroutine, but only this reads its clock.
  if (environment.limits != nullptr) environment.limits->Spend(L, 0);
  // The coroutine and the call take the function's place.
  const int place = vm::Count(L) - argument_count;
  const int call_index = place + 1;
  lua_State* coroutine = lua_newthread(L);
  auto* call = new (lua_newuserdatauv(L, sizeof(AsyncCall), 1)) AsyncCall{environment, task};
  environment.Get<AsyncCalls>().metatable.PushOnce(L, [&] {
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, CancelAsyncCall);
    lua_setfield(L, -2, "__close");
  });
  lua_setmetatable(L, -2);
  lua_rotate(L, place, 2);

  lua_pushcfunction(L, RunAsyncCall);
  lua_pushvalue(L, call_index);
  lua_pushnil(L);
  lua_pushcfunction(L, ReportError);
  lua_pushcfunction(L, RunAsyncFunction);
  lua_pushvalue(L, call_index);
  lua_rotate(L, call_index + 1, kOwnValues);
  const int count = vm::Count(L) - call_index;
  if (lua_checkstack(coroutine, count) == 0) Fail("not enough memory for a coroutine");
  lua_xmove(L, coroutine, count);

  int result_count = 0;
  const int status = lua_resume(coroutine, L, count - 1, &result_count);
  if (status == LUA_YIELD) {
    lua_pop(coroutine, result_count);
    PushPromise(L, call_index, *call);
  } else {
    lua_xmove(coroutine, L, 1);
    if (status != LUA_OK) lua_error(L);
  }
  lua_copy(L, -1, place);
  lua_settop(L, place);
}

}  // namespace zmeta::lua
