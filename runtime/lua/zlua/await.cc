#include "runtime/lua/zlua/await.h"

#include <algorithm>
#include <cstring>
#include <deque>

#include "runtime/binding/core_calls.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/relations.h"

namespace zmeta::lua {
namespace {

// The stack of a call that waits.
enum : int { kTask = 1, kTicket };

class Awaiters {
 public:
  explicit Awaiters(Environment& environment)
      : environment_(environment), host_(environment.host), held_(environment.Get<HeldValues>()) {}
  Awaiters(const Awaiters&) = delete;
  Awaiters& operator=(const Awaiters&) = delete;
  ~Awaiters() {
    if (completions_ != 0) host_.FreeRoot(completions_);
  }

  bool has_started() const { return completions_ != 0; }

  // Makes the running coroutine wait for kTask, until the ticket that this pushes is closed. Lua
  // closes that when the call returns, and when a script closes the coroutine.
  void Add(lua_State* L) {
    if (!has_started()) Start();
    auto& ticket = *static_cast<HeldTable::Id*>(lua_newuserdatauv(L, sizeof(HeldTable::Id), 0));
    ticket = 0;
    ticket_metatable_.PushOnce(L, [&] {
      lua_createtable(L, 0, 1);
      SetClosure<CloseTicket>(L, "__close", *this);
    });
    lua_setmetatable(L, kTicket);
    lua_toclose(L, kTicket);

    Object* waiter = nullptr;
    host_.NewObject(waiter_class_, &waiter);
    host::Holder::Of(waiter).turn = ++turns_;
    lua_pushthread(L);
    host::Holder::Of(waiter).id = ticket = held_.Hold(L, vm::At(L, -1), &waiter);
    vm::Pop(L);
    Word nothing;
    Call(watch_, nothing, RequireInstance(environment_, L, kTask).reference, &waiter);
  }

  // Makes due those whose tasks have ended since the last time.
  void Gather() {
    const auto known = static_cast<std::ptrdiff_t>(due_.size());
    for (Word waiter; Call(take_, waiter), waiter.object != nullptr; waiter = {}) {
      const host::Holder& holder = host::Holder::Of(waiter.object);
      if (!held_.table().Holds(holder.id)) continue;
      due_.push_back({holder.turn, holder.id});
      held_.table().SetHolder(HeldTable::IndexOf(holder.id), nullptr);
    }
    std::sort(due_.begin() + known, due_.end());
  }

  // Pushes the oldest coroutine that is due, which then no longer waits. False if there is none.
  bool PushDue(lua_State* L) {
    while (!due_.empty()) {
      const HeldTable::Id id = due_.front().second;
      due_.pop_front();
      if (!held_.table().Holds(id)) continue;
      vm::Push(L, held_.table().ValueAt(HeldTable::IndexOf(id)));
      held_.table().Release(L, HeldTable::IndexOf(id));
      return true;
    }
    return false;
  }

 private:
  static int CloseTicket(lua_State* L, Awaiters& self) {
    HeldTable& table = self.held_.table();
    const auto id = host::Load<HeldTable::Id>(lua_touserdata(L, 1));
    if (!table.Holds(id)) return 0;
    const uint32_t index = HeldTable::IndexOf(id);
    Object* waiter = nullptr;
    if (table.HasHolder(index)) table.ReadHolder(index, &waiter);
    table.Release(L, index);
    Word nothing;
    if (waiter != nullptr) self.Call(self.forget_, nothing, &waiter);
    return 0;
  }

  void Start() {
    host::Class* klass = host_.FindOwnClass("Completions");
    waiter_class_ = host_.FindOwnClass("Waiter");
    const auto prepare = [&](const char* name, uint32_t parameter_count) {
      host::Method* method = host::FindMethod(host_, klass, name, parameter_count);
      if (method == nullptr) Fail("waiting for a task needs the whole of ZLua.dll in the Player");
      return host_.Prepare(method);
    };
    watch_ = prepare("Watch", 2);
    forget_ = prepare("Forget", 1);
    take_ = prepare("Take", 0);
    Word completions;
    environment_.Get<CoreCalls>().Run(prepare(".ctor", 0), nullptr, &completions, nullptr);
    completions_ = host_.NewRoot(&completions.object, host::RootKind::kPinned);
  }

  void Call(const host::Callee& method, Word& result, Handle first = nullptr,
            Handle second = nullptr) {
    Object* completions = nullptr;
    host_.ReadRoot(completions_, &completions);
    environment_.Get<CoreCalls>().Run(method, &completions, &result, first, second);
  }

  Environment& environment_;
  host::Host& host_;
  HeldValues& held_;
  host::Root completions_ = 0;  // A ZLua.Completions.
  host::Class* waiter_class_ = nullptr;
  host::Callee watch_;
  host::Callee forget_;
  host::Callee take_;
  Anchor ticket_metatable_;
  uintptr_t turns_ = 0;
  std::deque<std::pair<uintptr_t, HeldTable::Id>> due_;  // Each with its turn.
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

int Continue(lua_State* L, int status, lua_KContext context);

// A script may resume the coroutine before its task is done. The coroutine then yields again.
int Wait(Environment& environment, lua_State* L) {
  lua_settop(L, kTicket);
  const Instance& task = RequireInstance(environment, L, kTask);
  if (!IsDone(environment, task)) {
    return lua_yieldk(L, 0, reinterpret_cast<lua_KContext>(&environment), Continue);
  }
  return WithErrorPrefix([] { return "await"; }, [&] { return PushOutcome(environment, L, task); });
}

int Continue(lua_State* L, int /*status*/, lua_KContext context) {
  return Guard(L, [=] { return Wait(*host::Load<Environment*>(&context), L); });
}

// Resumes the coroutine, which is the only value on the stack. Pushes a report and a value for each
// error: one may end the coroutine, and another come from its <close> variables.
void Resume(lua_State* L) {
  enum : int { kCoroutine = 1, kReport, kError, kClosingError };
  lua_State* coroutine = lua_tothread(L, kCoroutine);
  if (lua_status(coroutine) != LUA_YIELD) return;
  int result_count = 0;
  const int status = lua_resume(coroutine, L, 0, &result_count);
  if (status == LUA_OK || status == LUA_YIELD) return lua_pop(coroutine, result_count);
  const auto report_top = [&] {
    PushReport(L, lua_gettop(L), coroutine);
    lua_insert(L, -2);
  };
  lua_xmove(coroutine, L, 1);
  report_top();
  // Nobody else will close its <close> variables.
  if (lua_closethread(coroutine, L) == LUA_OK) return;
  lua_xmove(coroutine, L, 1);
  lua_rawequal(L, kError, kClosingError) != 0 ? lua_pop(L, 1) : report_top();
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
  lua_settop(L, kTask);
  environment.Get<Awaiters>().Add(L);
  return Wait(environment, L);
}

void GatherAwaiters(Environment& environment) {
  auto& awaiters = environment.Get<Awaiters>();
  // Even if none waits now, a task may have ended whose coroutine a script has resumed or closed.
  if (awaiters.has_started()) awaiters.Gather();
}

int ResumeAwaiters(lua_State* L, Environment& environment) {
  auto& awaiters = environment.Get<Awaiters>();
  for (lua_settop(L, 0); awaiters.PushDue(L); lua_settop(L, 0)) {
    Resume(L);
    if (const int count = lua_gettop(L) - 1; count > 0) return count;
  }
  return 0;
}

}  // namespace zmeta::lua
