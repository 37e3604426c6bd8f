// The profiler's own thread. At each tick it notes the time that has passed, and asks the state to
// take a sample. It uses no signal, and never stops the state's thread.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <lua.hpp>
#include <mutex>
#include <thread>

namespace zmeta::profiler {

// What the next sample is to charge. Both threads use it.
struct Owed {
  std::atomic<bool> is_due = false;
  std::atomic<uint64_t> nanoseconds = 0;
  // Where a Lua function was when the sample fell due. A tail call leaves no other trace of it.
  std::atomic<const void*> code_place = nullptr;
  // These two only grow.
  std::atomic<uint32_t> ticks = 0;
  std::atomic<uint32_t> idle_ticks = 0;
};

class Ticker {
 public:
  using Clock = std::chrono::steady_clock;

  // `hook` is the one that Hooks has installed. Throws if no thread can be started.
  Ticker(lua_State* main_thread, lua_Hook hook, Clock::duration interval, Owed& owed);
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker();

  // Has that thread sampled at its next call, return or crossing.
  void AskForSample(lua_State* thread) const;

  // A tick looks at the running Lua thread and its innermost frame. Before a block that may be one
  // of those is freed, this lets a tick that is under way end. No later one can find the block.
  void WaitForTick() { const std::lock_guard lock(tick_mutex_); }

 private:
  void Run();
  void Tick(Clock::duration passed);

  lua_State* const main_thread_;
  const lua_Hook hook_;
  const Clock::duration interval_;
  Owed& owed_;
  std::mutex tick_mutex_;
  std::mutex stop_mutex_;
  std::condition_variable stop_signal_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace zmeta::profiler
