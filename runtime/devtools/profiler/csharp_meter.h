// Estimates who allocates in C#'s heap.
//
// The profiler is told as each C# member ends, and as C# enters Lua. These *boundaries* cut the run
// into stretches, and what C# allocates in a stretch is the doing of the member that runs at its
// end. Reading the heap costs more than a crossing, so the meter lets a random number of stretches
// pass, measures one, and lets it stand for them all. It passes fewer where crossings are rare.
//
// That misses rare allocations. So it also sums all growth between two readings that had no time
// outside Lua between them, and the scripts have allocated at least that much.
#pragma once

#include <random>
#include <thread>

#include "runtime/devtools/profiler/ticker.h"
#include "runtime/host/host.h"

namespace zmeta::profiler {

class CSharpMeter {
 public:
  CSharpMeter(host::Host& host, const Owed& owed);

  struct Reading {
    uint64_t bytes;       // To charge at this boundary.
    uint32_t boundaries;  // Until the next call.
  };
  Reading Read();

  // Since the last reading, C# has run with no script on the stack.
  void NoteIdle() { was_idle_ = true; }
  uint64_t certain_bytes() const { return certain_bytes_; }

 private:
  uint64_t AllocatedSoFar() const;
  uint32_t ChooseStride();

  host::Host& host_;
  const Owed& owed_;
  host::Callee counter_;  // It has no entry unless the runtime counts each thread's bytes.
  std::minstd_rand random_;

  // These are as of the last reading.
  uint64_t allocated_ = 0;
  std::thread::id thread_;
  uint32_t ticks_ = 0;
  uint32_t idle_ticks_ = 0;

  bool was_idle_ = false;
  uint64_t certain_bytes_ = 0;

  bool is_measuring_ = false;
  uint32_t stride_ = 1;     // How many stretches the next measured one stands for.
  uint32_t recent_ = 0;     // The measurements so far, halved at each tick.
  uint64_t uncharged_ = 0;  // No estimate may exceed what has really been allocated.
};

}  // namespace zmeta::profiler
