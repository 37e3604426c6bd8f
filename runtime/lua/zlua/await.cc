#include "runtime/lua/zlua/await.h"

#include <cstring>

#include "runtime/binding/core_calls.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/relations.h"

namespace zmeta::lua {
namespace {

constexpr int kTask = 1;

struct Awaiters {
  Anchor tasks;  // A table from each waiting coroutine to its task.
  Anchor queue;  // A sequence of those coroutines, oldest first.
};

bool IsDone(Environment& environment, const Instance& task) {
  return environment.Get<CoreCalls>().Test(CoreCall::kTaskIsCompleted, task.reference);
}

int PushOutcome(Environment& environment, lua_State* L, const Instance& task) {
  host::Host& host = environment.host;
  Type* typed = FindTaskWithResult(environment.binder, task.view->type);
  if (typed == nullptr) typed = FindTaskWithResult(environment.binder, BestTypeOf(task));
  Object* pinned = nullptr;
  host.Pin(task.reference, &pinned);

  environment.Get<CoreCalls>().ThrowIfFaulted(&pinned);
  if (typed == nullptr) return 0;

  host::Method* getter =
      host::FindMethod(host, environment.binder.ClassOf(*typed), "get_Result", 0);
  if (getter == nullptr) Fail(NameOf(*typed), ".Result ", host.ExplainAbsence());
  const Converter& converter = Converter::For(environment, AsOneValue(typed->element()));
  const uint32_t size = converter.layout().scratch_size;
  void* result = std::memset(ZMETA_SCRATCH(size), 0, size);
  environment.Get<CoreCalls>().Call(getter, &pinned, result, nullptr);
  converter.Push(L, result);
  return 1;
}

// Pops a task or nil, and notes that the running coroutine waits for it.
void SetAwaited(Environment& environment, lua_State* L) {
  environment.Get<Awaiters>().tasks.PushTable(L);
  lua_pushthread(L);
  lua_rotate(L, -3, -1);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

// Pops a coroutine, and appends it to the queue.
void Enqueue(Environment& environment, lua_State* L) {
  environment.Get<Awaiters>().queue.PushTable(L);
  lua_insert(L, -2);
  lua_rawseti(L, -2, static_cast<lua_Integer>(lua_rawlen(L, -2)) + 1);
  lua_pop(L, 1);
}

int Continue(lua_State* L, int status, lua_KContext context);

// A script may resume the coroutine before its task is done. The coroutine then yields again.
int Wait(Environment& environment, lua_State* L) {
  lua_settop(L, kTask);
  const Instance& task = RequireInstance(environment, L, kTask);
  if (!IsDone(environment, task)) {
    return lua_yieldk(L, 0, reinterpret_cast<lua_KContext>(&environment), Continue);
  }
  lua_pushnil(L);
  SetAwaited(environment, L);
  return WithErrorPrefix([] { return "await"; }, [&] { return PushOutcome(environment, L, task); });
}

int Continue(lua_State* L, int /*status*/, lua_KContext context) {
  return Guard(L, [=] { return Wait(*host::Load<Environment*>(&context), L); });
}

// Resumes the coroutine on top. If it fails, its error is appended to the string at `errors`.
void Resume(lua_State* L, int errors) {
  lua_State* coroutine = lua_tothread(L, -1);
  int result_count = 0;
  const int status = lua_resume(coroutine, L, 0, &result_count);
  if (status == LUA_OK || status == LUA_YIELD) return lua_pop(coroutine, result_count);
  lua_pushvalue(L, errors);
  lua_pushstring(L, lua_rawlen(L, errors) > 0 ? "\n" : "");
  lua_xmove(coroutine, L, 1);
  luaL_traceback(L, coroutine, luaL_tolstring(L, -1, nullptr), 0);
  lua_replace(L, -3);
  lua_pop(L, 1);
  lua_concat(L, 3);
  lua_replace(L, errors);
  lua_resetthread(coroutine);  // Nobody else will close its <close> variables.
  lua_settop(coroutine, 0);
}

}  // namespace

int Await(lua_State* L, Environment& environment) {
  const Instance* task = ToInstance(L, kTask);
  if (task == nullptr ||
      !environment.Get<CoreCalls>().Accepts(CoreCall::kTaskIsCompleted, task->klass)) {
    FailAsMismatch(environment, L, kTask, "a System.Threading.Tasks.Task");
  }
  if (IsDone(environment, *task)) return PushOutcome(environment, L, *task);
  if (lua_isyieldable(L) == 0) {
    Fail("the task is not done, and only a coroutine can wait for it, outside any call from C#");
  }
  lua_pushvalue(L, kTask);
  SetAwaited(environment, L);
  lua_pushthread(L);
  Enqueue(environment, L);
  return Wait(environment, L);
}

bool HasAwaited(Environment& environment) {
  return static_cast<bool>(environment.Get<Awaiters>().queue);
}

int ResumeAwaiters(lua_State* L, Environment& environment) {
  enum : int { kErrors = 1, kTasks, kDue, kCoroutine, kAwaited };
  lua_settop(L, 0);
  lua_pushliteral(L, "");
  environment.Get<Awaiters>().tasks.PushTable(L);
  environment.Get<Awaiters>().queue.PushTable(L);
  const auto count = static_cast<lua_Integer>(lua_rawlen(L, kDue));
  if (count > 0) {
    lua_newtable(L);
    environment.Get<Awaiters>().queue.Set(L);
  }
  for (lua_Integer i = 1; i <= count; ++i, lua_settop(L, kDue)) {
    lua_rawgeti(L, kDue, i);
    lua_pushvalue(L, kCoroutine);
    lua_rawget(L, kTasks);
    const Instance* task = ToInstance(L, kAwaited);
    lua_pushvalue(L, kCoroutine);
    if (task == nullptr) continue;
    if (lua_status(lua_tothread(L, kCoroutine)) != LUA_YIELD) {  // A script has closed it.
      lua_pushnil(L);
      lua_rawset(L, kTasks);
    } else if (IsDone(environment, *task)) {
      Resume(L, kErrors);
    } else {
      Enqueue(environment, L);
    }
  }
  environment.Get<Awaiters>().queue.Push(L);
  lua_pushinteger(L, static_cast<lua_Integer>(lua_rawlen(L, -1)));
  lua_rawlen(L, kErrors) > 0 ? lua_pushvalue(L, kErrors) : lua_pushnil(L);
  return 2;
}

}  // namespace zmeta::lua
