// What a state has done on first uses, and where that time went. Warm calls count nothing.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace zmeta {

enum class Phase { kOther, kMapping, kBinding, kWiring, kCount };

class Statistics {
 public:
  // Charges the time of its life to one phase, apart from that of any timer inside it.
  class Timer {
   public:
    Timer(Statistics& statistics, Phase phase)
        : statistics_(statistics), outer_(statistics.Enter(phase)) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { statistics_.Enter(outer_); }

   private:
    Statistics& statistics_;
    Phase outer_;
  };

  explicit Statistics(bool timed) : timed_(timed) {}

  std::chrono::nanoseconds TimeIn(Phase phase) const { return times_[static_cast<size_t>(phase)]; }

  uint64_t plans_mapped = 0;
  uint64_t bytes_mapped = 0;
  uint64_t members_wired = 0;

 private:
  using Clock = std::chrono::steady_clock;

  // Returns the phase that it ends.
  Phase Enter(Phase phase) {
    if (!timed_) return phase;
    const Clock::time_point now = Clock::now();
    const Phase ended = phase_;
    times_[static_cast<size_t>(ended)] += now - since_;
    since_ = now;
    phase_ = phase;
    return ended;
  }

  bool timed_;
  Phase phase_ = Phase::kOther;
  Clock::time_point since_ = Clock::now();
  std::array<std::chrono::nanoseconds, static_cast<size_t>(Phase::kCount)> times_{};
};

}  // namespace zmeta
