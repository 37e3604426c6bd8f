#include "runtime/devtools/profiler/ticker.h"

#include <algorithm>
#include <system_error>

#include "platform/error.h"
#include "runtime/lua/vm/sampling.h"

namespace zmeta::profiler {

Ticker::Ticker(lua_State* main_thread, lua_Hook hook, Clock::duration interval, Owed& owed)
    : main_thread_(main_thread), hook_(hook), interval_(interval), owed_(owed) {
  try {
    thread_ = std::thread([this] { Run(); });
  } catch (const std::system_error& error) {
    Fail("the profiler needs a thread of its own, which it cannot have here: ", error.what());
  }
}

Ticker::~Ticker() {
  {
    const std::lock_guard lock(stop_mutex_);
    is_stopping_ = true;
  }
  stop_signal_.notify_one();
  thread_.join();
}

void Ticker::Run() {
  // A much longer wait means that the process was suspended, which no function has caused.
  const Clock::duration longest = 2 * interval_ + std::chrono::milliseconds(30);
  std::unique_lock lock(stop_mutex_);
  Clock::time_point last = Clock::now();
  while (!stop_signal_.wait_for(lock, interval_, [this] { return is_stopping_; })) {
    const Clock::time_point now = Clock::now();
    Tick(std::min(now - last, longest));
    last = now;
  }
}

void Ticker::Tick(Clock::duration passed) {
  const std::lock_guard lock(tick_mutex_);
  ++owed_.ticks;
  lua_State* thread = lua::vm::GlimpseBusyThread(main_thread_);
  if (thread == nullptr) {
    ++owed_.idle_ticks;
    return;
  }
  owed_.nanoseconds += std::chrono::nanoseconds(passed).count();
  AskForSample(thread);
}

void Ticker::AskForSample(lua_State* thread) const {
  owed_.code_place = lua::vm::GlimpseCodePlace(thread);
  owed_.is_due = true;
  lua::vm::InterruptAtNextCall(thread, hook_);
}

}  // namespace zmeta::profiler
