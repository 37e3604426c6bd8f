// Lets the growth of each heap drive the other's collector, since neither sees what its garbage
// keeps alive over there.
//
// When C#'s heap has grown, Lua's collector is hurried. When Lua's live data or the count of held
// values has grown, the pacer goes through a *round*: C# collects, the held values are swept, and
// Lua collects. If the growth is still there, cycles are sought. All of that comes in small steps.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/lua/heaps/cycles.h"
#include "runtime/lua/heaps/held_table.h"
#include "runtime/lua/vm/collector.h"

namespace zmeta::lua {

class ObjectTable;

class Pacer {
 public:
  explicit Pacer(Environment& environment);

  void Install(lua_State* L);

  // These two run no script. They only leave work for the next step of Lua's collector.
  void NoteNewInstance(lua_State* L) {
    const size_t size = host_.HeapSize();
    csharp_low_ = std::min(csharp_low_, size);
    if (size - csharp_low_ > csharp_allowance_) HurryForCSharp(L, size);
  }
  void NoteNewHold(lua_State* L) {
    if (stage_ != Stage::kIdle && ++holds_in_round_ % kHoldsForEachStep == 0) AdvanceRound(L);
  }

  // These two may run finalizers.
  void Tick(lua_State* L);
  // Under a finalizer, where Lua cannot collect, it leaves the search to the next ticks. On the web
  // every search waits for the end of the frame.
  void CollectCycles(lua_State* L);

 private:
  static constexpr uint32_t kHoldsForEachStep = 64;

  enum class Stage { kIdle, kCollectingCSharp, kSweeping, kCollectingLua, kSuspecting, kSifting };

  // What the game is known to need: the least that was seen since cycles were last sought.
  struct Needs {
    size_t holds = 0;
    size_t bytes = 0;
  };

  void OnEvent(lua_State* L, vm::CollectorEvent event) noexcept;
  void AfterYoungCollection(lua_State* L);
  void AfterCycle(lua_State* L);
  void HurryForCSharp(lua_State* L, size_t csharp_size);

  void StartRoundIfLuaGrew(lua_State* L);
  size_t NewHolds();
  bool HasManyNewHolds();
  void StartRound(bool with_lua);
  void AdvanceRound(lua_State* L);
  void EndRound(lua_State* L);
  bool PutsOffSearch(bool is_thorough);
  void Search(lua_State* L, bool is_thorough);
  void StartSifting(lua_State* L);
  void EndSifting(lua_State* L);
  bool AwaitsLua() const { return stage_ == Stage::kCollectingLua || stage_ == Stage::kSifting; }

  size_t LuaWeight(lua_State* L) const;
  Needs CurrentNeeds(lua_State* L) const {
    return {held_.count(), LuaWeight(L) + host_.HeapSize()};
  }
  size_t HoldsBeyondNeeds(lua_State* L);
  bool HasHeavyHolds(lua_State* L);
  bool HasOutgrownNeeds(lua_State* L);

  Environment& environment_;
  host::Host& host_;
  ObjectTable& objects_;
  HeldTable& held_;

  size_t csharp_low_ = SIZE_MAX;  // Its least size since Lua last collected.
  size_t csharp_allowance_;
  size_t hurried_at_ = 0;  // Its size when Lua was last hurried, or 0 if Lua has collected since.
  uint32_t objects_after_cycle_ = 0;

  Stage stage_ = Stage::kIdle;
  bool round_collects_lua_ = false;  // Even if the sweep undoes the growth in holds.
  uint32_t holds_in_round_ = 0;
  uint32_t left_to_sweep_ = 0;
  bool skips_a_cycle_ = false;  // Whether Lua's present cycle began before the sweep.
  size_t lua_low_ = 0;          // Its least weight since the last round.
  uint32_t holds_low_ = 0;      // The same for the count of holds.
  size_t hold_allowance_;

  Needs needs_;
  std::optional<bool> put_off_search_;  // Whether it is to be thorough.
  bool is_thorough_ = false;
  bool sifts_again_ = false;   // Whether this is a search's second sifting, after finalizers.
  bool released_any_ = false;  // In either of them.
  SiftOutcome last_sifting_;
};

}  // namespace zmeta::lua
