// Frees cycles that pass through both heaps.
//
// It works within a cycle of Lua's collector that sifts, when only what C# holds and plain garbage
// are unmarked. In a *trial*, each holder is made to refer to the C# objects that its value
// reaches, Lua's own hold on those objects is withdrawn, and C# collects. A holder that is found
// unreachable was so in both heaps, whatever other threads do meanwhile, and its value is let go.
//
// A trial frees no object: a Guardian keeps them all, and they go back to their userdata. Lua's
// collector and then C#'s free them as they would any garbage. So nothing can ever dangle.
#pragma once

#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

struct SiftOutcome {
  bool released_any = false;
  // Whether finalizers are about to run that may have kept more garbage alive.
  bool awaits_finalizers = false;
};

// Call it at CollectorEvent::kSifting. Unless `is_thorough`, C# collects only if there may be a
// cycle. If memory runs out, everything is kept.
SiftOutcome SiftHeldValues(Environment& environment, lua_State* L, bool is_thorough) noexcept;

}  // namespace zmeta::lua
