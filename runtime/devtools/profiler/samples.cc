// Taking a sample: the stack of Lua functions, coroutines and C# members, on the state's thread.
#include <algorithm>

#include "runtime/devtools/profiler/profiler.h"
#include "runtime/lua/state/hooks.h"
#include "runtime/lua/vm/call_stack.h"

namespace zmeta::profiler {

void Profiler::OnHook(void* profiler, lua_State* L, lua_Debug* event) {
  auto& self = *static_cast<Profiler*>(profiler);
  if (!self.owed_.is_due) {
    // Another coroutine has taken the sample that this one was asked for.
    return self.environment_.Get<lua::Hooks>().Refresh(L);
  }
  // A function that is only being called has cost nothing yet.
  Moment moment{.skips_innermost = event->event != LUA_HOOKRET};
  if (self.failed_member_ != RowFinder::kNoRow) {
    moment.extra_innermost = self.failed_member_;
    --self.boundaries_left_;
    return self.Sample(moment, self.ReadMeterIfDue());
  }
  if (event->event == LUA_HOOKTAILCALL) {
    try {
      moment.extra_innermost = self.session_->finder.OfCodePlace(L, self.owed_.code_place);
    } catch (const std::bad_alloc&) {
      moment.extra_innermost = Profile::kOtherFunctions;
    }
  }
  self.Sample(moment, 0);
}

// No hook is told as an error ends a function. A member's exception is left to OnHook.
void Profiler::OnError(lua_State* /*L*/, lua::Environment& environment) {
  Profiler& self = environment.Get<Profiler>();
  if (self.owed_.is_due && self.failed_member_ == RowFinder::kNoRow) self.Sample({}, 0);
}

void Profiler::ChargeMissedCSharpBytes(lua_State* L) {
  CSharpMeter& meter = session_->meter;
  // Unless a script is stopping the profiler, the last stretch has ended outside Lua.
  if (L != nullptr && vm::CountLuaFrames(L, 1) != 0) meter.Read();
  Profile& profile = session_->profile;
  if (meter.certain_bytes() <= profile.charged.csharp_bytes) return;
  const RowId row = Profile::kNotAttributed;
  profile.Charge({&row, 1}, {.csharp_bytes = meter.certain_bytes() - profile.charged.csharp_bytes});
}

void Profiler::Sample(Moment moment, uint64_t csharp_bytes) noexcept {
  try {
    // In this order, a tick that comes meanwhile is not lost.
    environment_.Get<lua::Hooks>().Refresh(*running_thread_);
    owed_.is_due = false;
    failed_member_ = RowFinder::kNoRow;
    const Cost cost{owed_.nanoseconds.exchange(0), std::exchange(owed_lua_bytes_, 0), csharp_bytes};
    if (cost.is_zero()) return;
    ListStack(moment);
    session_->profile.Charge(session_->stack, cost);
  } catch (const std::bad_alloc&) {
    return;  // The game goes on without this sample.
  }
}

// From the main thread to the running one, each resumed by the one before it.
void Profiler::ListThreads() {
  std::vector<lua_State*>& threads = session_->threads;
  threads.assign(1, main_thread_);
  while (threads.back() != *running_thread_) {
    lua_State* next = *running_thread_;
    vm::ForEachResumedBy(threads.back(), [&](lua_State* thread) {
      const bool is_new = std::find(threads.begin(), threads.end(), thread) == threads.end();
      if (is_new && next == *running_thread_) next = thread;
    });
    threads.push_back(next);
  }
}

void Profiler::ListStack(Moment moment) {
  Session& session = *session_;
  std::vector<RowId>& stack = session.stack;
  const auto add = [&](RowId row) {
    if (row != RowFinder::kNoRow) stack.push_back(row);
  };
  stack.clear();
  add(moment.extra_innermost);
  ListThreads();
  const Crossing* crossing = crossing_;
  for (auto thread = session.threads.rbegin(); thread != session.threads.rend(); ++thread) {
    for (auto frame = vm::CallFrame::InnermostOf(*thread); frame.exists(); frame = frame.caller()) {
      if (std::exchange(moment.skips_innermost, false)) continue;
      if (stack.size() >= Profile::kMaxDepth) return add(Profile::kOuterCalls);
      for (; crossing != nullptr && crossing->frame == frame; crossing = crossing->outer) {
        add(crossing->probe->row);
      }
      add(session.finder.OfFrame(*thread, frame));
    }
  }
  if (stack.empty()) add(Profile::kRuntime);
}

}  // namespace zmeta::profiler
