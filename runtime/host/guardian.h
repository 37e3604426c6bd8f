// Keeps an object from being freed, without making it reachable.
//
// To the collector, the *ward* and all that only it reaches are garbage: weak roots to them are
// cleared, and their finalizers run. But the ward hangs from an object whose finalizer revives it
// each time. So we can learn what would die without the ward, and still have it back whole.
#pragma once

#include "runtime/host/host.h"

namespace zmeta::host {

class Guardian {
 public:
  static bool IsAvailable(Host& host) { return host.FindOwnClass("Guardian") != nullptr; }

  Guardian(Host& host, Handle ward);
  Guardian(const Guardian&) = delete;
  Guardian& operator=(const Guardian&) = delete;
  ~Guardian();

  void ReadWard(Object** result) const;
  // Whether a collection has found the ward unreachable. A stale word on a stack can prevent that.
  bool WasAbandoned() const;

 private:
  void ReadSelf(Object** result) const;

  Host& host_;
  Root weak_ward_;
  Root self_;
  uintptr_t hidden_address_;  // It serves in place of `self_` on IL2CPP, where nothing moves.
};

// Overwrites what returned functions have left on the C stack, which the collector would take for
// references. Allocating goes deep, since it may collect.
void ScrubStack(size_t depth);
inline constexpr size_t kDepthOfAllocating = 32 << 10;
inline constexpr size_t kDepthOfReading = 1 << 10;

}  // namespace zmeta::host
