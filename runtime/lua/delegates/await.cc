// A Task is served by the host alone. All else is served by the members that a script could call
// itself, found as a script's are, so extensions, stripping and a sandbox apply as they do there.
#include "runtime/lua/delegates/await.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>

#include "runtime/binding/core_calls.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/delegates/resuming.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"
#include "schema/model/awaiting.h"

namespace zmeta::lua {
namespace {

// The stack of a call that waits.
enum : int {
  kAwaited = 1,   // A Task, an awaiter or an AsyncOperation.
  kResultGetter,  // An awaiter's GetResult, or nil.
  kSignal,        // The delegate that C# calls when the wait is over. It is nil for a Task.
  kTicket,
};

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
  Anchor& routines() { return routines_; }

  // These two make the running coroutine wait for kAwaited, and leave the stack at kTicket.
  void AddForTask(lua_State* L) {
    Object* waiter = nullptr;
    NewWaiter(&waiter);
    lua_settop(L, kSignal);
    Hold(L, &waiter);
    Word nothing;
    Call(watch_, nothing, RequireInstance(environment_, L, kAwaited).reference, &waiter);
  }

  // On top of the stack is the method that takes the signal. That is an Action, or an Action<T> if
  // there is an `argument` type. The coroutine is held only once the method has not thrown.
  [[gnu::cold]] void AddForSignal(lua_State* L, Type* argument) {
    Object* waiter = nullptr;
    NewWaiter(&waiter);
    Object* type = nullptr;
    if (argument != nullptr) host_.TypeObject(environment_.binder.ClassOf(*argument), &type);
    Word signal;
    Call(new_signal_, signal, &waiter, &type);
    ObjectsConverter(environment_).Push(L, &signal.object);
    lua_insert(L, kSignal);
    lua_pushvalue(L, kAwaited);
    lua_pushvalue(L, kSignal);
    lua_call(L, 2, 0);
    Hold(L, &waiter);
  }

  [[gnu::cold]] bool WasSignalled(lua_State* L) {
    Word result;
    Call(was_signalled_, result, RequireInstance(environment_, L, kSignal).reference);
    return host::Load<uint8_t>(&result) != 0;
  }

  // Pushes the method through which the awaiter takes a continuation. As in C#, that is its
  // interface's, so it may be implemented explicitly.
  [[gnu::cold]] void PushNotification(lua_State* L) {
    Binder& binder = environment_.binder;
    host::Class* awaiter = RequireInstance(environment_, L, kAwaited).klass;
    for (size_t i = 0; i < kNotifications.size(); ++i) {
      Type& type = binder.CoreType(kNotifications[i].type);
      if (!binder.IsAssignable(binder.ClassOf(type), awaiter)) continue;
      return notifications_[i].PushOnce(L, [&] {
        if (environment_.dialect->PushMember(L, TypeView::Of(environment_, type), Scope::kInstance,
                                             kNotifications[i].method) != Found::kValue) {
          Fail(kNotifications[i].type, " has no member '", kNotifications[i].method, "'");
        }
      });
    }
    FailAsMismatch(environment_, L, kAwaited, "an awaiter that implements INotifyCompletion");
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

  // Pushes the oldest coroutine that is due, which then no longer waits. False if there is none,
  // or if C# has disposed of the state. If a sandbox's limit raises here, all of them stay due.
  bool PushDue(lua_State* L) {
    if (due_.empty()) return false;
    if (Ownership::OwnerOf(HeldTable::SerialOf(due_.front().second)) == Owner::kNobody)
      return false;
    SpendOnTurn(environment_, L);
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
  void NewWaiter(Object** waiter) {
    if (!has_started()) Start();
    host_.NewObject(waiter_class_, waiter);
    host::Holder::Of(*waiter).turn = ++turns_;
  }

  // Holds the running coroutine until the ticket that this pushes is closed. Lua closes that when
  // the call returns, and when a script closes the coroutine.
  void Hold(lua_State* L, Handle waiter) {
    auto& ticket = *static_cast<HeldTable::Id*>(lua_newuserdatauv(L, sizeof(HeldTable::Id), 0));
    ticket = 0;
    ticket_metatable_.PushOnce(L, [&] {
      lua_createtable(L, 0, 1);
      SetClosure<CloseTicket>(L, "__close", *this);
    });
    lua_setmetatable(L, kTicket);
    lua_toclose(L, kTicket);
    lua_pushthread(L);
    host::Holder::Of(*waiter).id = ticket = held_.Hold(L, vm::At(L, -1), waiter);
    vm::Pop(L);
  }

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

  [[gnu::cold]] void Start() {
    waiter_class_ = RequireOwnClass(host_, "Waiter");
    const auto prepare = [&](const char* name, uint32_t parameter_count) {
      return PrepareOwnMethod(host_, "Completions", name, parameter_count);
    };
    watch_ = prepare("Watch", 2);
    new_signal_ = prepare("NewSignal", 2);
    was_signalled_ = prepare("WasSignalled", 1);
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
  host::Callee new_signal_;
  host::Callee was_signalled_;
  host::Callee forget_;
  host::Callee take_;
  Anchor ticket_metatable_;
  Anchor routines_;
  std::array<Anchor, kNotifications.size()> notifications_;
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

[[gnu::cold]] int PushResultOfAwaiter(lua_State* L) {
  if (lua_isnil(L, kResultGetter)) return 0;
  const int top = vm::Count(L);
  lua_pushvalue(L, kResultGetter);
  lua_pushvalue(L, kAwaited);
  lua_call(L, 1, LUA_MULTRET);
  return vm::Count(L) - top;
}

int Continue(lua_State* L, int status, lua_KContext context);

int Suspend(Environment& environment, lua_State* L) {
  return lua_yieldk(L, 0, reinterpret_cast<lua_KContext>(&environment), Continue);
}

// A script may resume the coroutine before the wait is over, and it then yields again. An awaiter
// is not asked, since one such as that of Task.Yield never says that it has completed.
int Wait(Environment& environment, lua_State* L) {
  lua_settop(L, kTicket);
  if (!lua_isnil(L, kSignal)) {
    const bool is_over = environment.Get<Awaiters>().WasSignalled(L);
    return is_over ? PushResultOfAwaiter(L) : Suspend(environment, L);
  }
  const Instance& task = RequireInstance(environment, L, kAwaited);
  if (!IsDone(environment, task)) return Suspend(environment, L);
  return WithErrorPrefix([] { return "await"; }, [&] { return PushOutcome(environment, L, task); });
}

int Continue(lua_State* L, int /*status*/, lua_KContext context) {
  return Guard(L, [=] { return Wait(*host::Load<Environment*>(&context), L); });
}

void RequireYieldable(lua_State* L) {
  if (lua_isyieldable(L) == 0) {
    Fail("the task is not done, and only a coroutine can wait for it, outside any call from C#");
  }
}

[[gnu::cold]] void PushMemberOfAwaited(Environment& environment, lua_State* L, const char* name) {
  if (lua_getfield(L, kAwaited, name) != LUA_TNIL) return;
  Fail(Describe(environment, L, kAwaited), " has no member '", name, "'");
}

// Each member is called once, as in C#, since many awaitables can be consumed only once.
[[gnu::cold]] int AwaitByMembers(Environment& environment, lua_State* L) {
  constexpr char kExpected[] =
      "a Task, or an object with a GetAwaiter of its own or from use_extensions";
  const Instance* awaited = ToInstance(L, kAwaited);
  if (awaited == nullptr) FailAsMismatch(environment, L, kAwaited, kExpected);
  Type& type = awaited->view->type;
  Type* operation = nullptr;
  lua_settop(L, kAwaited);
  if (lua_getfield(L, kAwaited, kGetAwaiter) != LUA_TNIL) {
    lua_insert(L, kAwaited);
    lua_call(L, 1, 1);
    if (ToInstance(L, kAwaited) == nullptr) FailAsMismatch(environment, L, kAwaited, "an awaiter");
    PushMemberOfAwaited(environment, L, kAwaiterGetResult);
  } else if (operation = FindAsyncOperation(environment.binder, type); operation == nullptr) {
    FailAsMismatch(environment, L, kAwaited, kExpected);
  }
  PushMemberOfAwaited(environment, L, operation ? kOperationIsDone : kAwaiterIsCompleted);
  const bool is_done = lua_toboolean(L, -1) != 0;
  vm::Pop(L);
  if (is_done) return PushResultOfAwaiter(L);

  RequireYieldable(L);
  auto& awaiters = environment.Get<Awaiters>();
  operation ? PushMemberOfAwaited(environment, L, kOperationAddCompleted)
            : awaiters.PushNotification(L);
  awaiters.AddForSignal(L, operation);
  // Even if the signal has come, or a loop that awaits Task.Yield could hold up the frame.
  return Suspend(environment, L);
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
  const Instance* task = ToInstance(L, kAwaited);
  if (task == nullptr ||
      !environment.Get<CoreCalls>().Accepts(CoreCall::kTaskIsCompleted, task->klass)) {
    return AwaitByMembers(environment, L);
  }
  if (IsDone(environment, *task)) return PushOutcome(environment, L, *task);
  RequireYieldable(L);
  lua_settop(L, kAwaited);
  environment.Get<Awaiters>().AddForTask(L);
  return Wait(environment, L);
}

[[gnu::cold]] void PushRoutines(Environment& environment, lua_State* L) {
  environment.Get<Awaiters>().routines().PushOnce(L, [&] {
    lua_createtable(L, 0, 1);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
  });
}

void GatherAwaiters(Environment& environment) {
  auto& awaiters = environment.Get<Awaiters>();
  // Even if none waits now, a task may have ended whose coroutine a script has resumed or closed.
  if (awaiters.has_started()) awaiters.Gather();
}

int ResumeAwaiters(lua_State* L, Environment& environment) {
  auto& awaiters = environment.Get<Awaiters>();
  for (lua_settop(L, 0); awaiters.PushDue(L); lua_settop(L, 0)) {
    const Anchor& routines = awaiters.routines();
    if (!routines || routines.table()[vm::At(L, -1)].is_nil()) Resume(L);
    if (const int count = lua_gettop(L) - 1; count > 0) return count;
  }
  return 0;
}

}  // namespace zmeta::lua
