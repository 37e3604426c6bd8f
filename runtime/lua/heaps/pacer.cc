#include "runtime/lua/heaps/pacer.h"

#include <algorithm>

#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/vm/global_state.h"
#include "runtime/lua/vm/sifting.h"

namespace zmeta::lua {
namespace {

constexpr size_t kMegabyte = 1 << 20;

// A collection costs in proportion to its heap, so the growth that pays for one does too. These are
// the least growths, for small heaps.
constexpr size_t kLeastCSharpGrowth = 16 * kMegabyte;
constexpr size_t kLeastLuaGrowth = 4 * kMegabyte;
constexpr size_t kLeastGrowthForCycles = 32 * kMegabyte;
constexpr size_t kLeastNewHolds = 256;

constexpr size_t kSmallCSharpHeap = 32 * kMegabyte;
constexpr size_t kFewestHeavyHolds = 2;

constexpr size_t kBytesOfAHold = 128;  // Its entry and its weak root.

// Each of these takes a millisecond at most.
constexpr uint32_t kSweptInAStep = 4096;
constexpr size_t kCollectedInATick = kMegabyte / 2;

}  // namespace

Pacer::Pacer(Environment& environment)
    : environment_(environment),
      host_(environment.host),
      objects_(environment.Get<ObjectTable>()),
      held_(environment.Get<HeldTable>()),
      csharp_allowance_(kLeastCSharpGrowth),
      hold_allowance_(kLeastNewHolds) {}

void Pacer::Install(lua_State* L) {
  objects_.Install(L, *this);
  held_.Install(L);
  vm::WatchCollector<&Pacer::OnEvent>(L, *this);
}

void Pacer::OnEvent(lua_State* L, vm::CollectorEvent event) noexcept {
  switch (event) {
    case vm::CollectorEvent::kStepped:
      held_.Sweep(L, 64);
      if (vm::IsGenerational(L)) return AfterYoungCollection(L);
      if (!vm::IsInMidCycle(L)) AfterCycle(L);
      return;
    case vm::CollectorEvent::kWillCollectFully:
      return held_.Sweep(L, held_.size());
    case vm::CollectorEvent::kCollectedFully:
      return AfterCycle(L);
    case vm::CollectorEvent::kSifting:
      last_sifting_ = SiftHeldValues(environment_, L, is_thorough_);
      return;
  }
}

// Lua's cycle is to end before C#'s heap has grown by half the allowance again.
void Pacer::HurryForCSharp(lua_State* L, size_t csharp_size) {
  if (csharp_size <= hurried_at_) return;
  const size_t growth = hurried_at_ == 0 ? 0 : csharp_size - hurried_at_;
  hurried_at_ = csharp_size;
  vm::Hurry(L, 2 * growth);
}

// It frees no old object, so a full collection follows if those may be what has to go.
void Pacer::AfterYoungCollection(lua_State* L) {
  // The step may have been a major collection of Lua's own, of which no other event tells.
  objects_after_cycle_ = std::min(objects_after_cycle_, objects_.count());
  if (AwaitsLua() || (hurried_at_ != 0 && objects_.count() > objects_after_cycle_)) {
    lua_gc(L, LUA_GCCOLLECT);
    return;
  }
  if (std::exchange(hurried_at_, 0) != 0) csharp_low_ = SIZE_MAX;
  StartRoundIfLuaGrew(L);
}

void Pacer::AfterCycle(lua_State* L) {
  csharp_low_ = host_.HeapSize();
  csharp_allowance_ = std::max(kLeastCSharpGrowth, vm::LiveBytes(L));
  hurried_at_ = 0;
  objects_after_cycle_ = objects_.count();
  if (!AwaitsLua()) return StartRoundIfLuaGrew(L);
  if (std::exchange(skips_a_cycle_, false) || vm::IsSiftingRequested(L)) return vm::Hurry(L, 0);
  stage_ == Stage::kSifting ? EndSifting(L) : EndRound(L);
}

size_t Pacer::LuaWeight(lua_State* L) const {
  return vm::LiveBytes(L) + held_.count() * kBytesOfAHold;
}

void Pacer::StartRoundIfLuaGrew(lua_State* L) {
  if (stage_ != Stage::kIdle && stage_ != Stage::kSuspecting) return;
  const size_t weight = LuaWeight(L);
  if (weight < lua_low_ || NewHolds() == 0) lua_low_ = weight;
  if (weight - lua_low_ < std::max({kLeastLuaGrowth, lua_low_ / 2, host_.HeapSize() / 4})) return;
  StartRound(/*with_lua=*/true);
  AdvanceRound(L);
}

size_t Pacer::NewHolds() {
  holds_low_ = std::min(holds_low_, held_.count());
  return held_.count() - holds_low_;
}

// Over a large C# heap, even the first rounds must be paid for.
bool Pacer::HasManyNewHolds() {
  const size_t size = host_.HeapSize();
  const size_t price = size > kSmallCSharpHeap ? (size - kSmallCSharpHeap) >> 11 : 0;
  return NewHolds() > std::max(hold_allowance_, price) + holds_low_ / 4;
}

void Pacer::StartRound(bool with_lua) {
  stage_ = Stage::kCollectingCSharp;
  round_collects_lua_ = with_lua;
  host_.StartCollection();
}

void Pacer::AdvanceRound(lua_State* L) {
  if (stage_ == Stage::kCollectingCSharp && !host_.ContinueCollection()) {
    stage_ = Stage::kSweeping;
    left_to_sweep_ = held_.size();
  }
  if (stage_ != Stage::kSweeping) return;
  const uint32_t turns = std::min(left_to_sweep_, kSweptInAStep);
  held_.Sweep(L, turns);
  left_to_sweep_ -= turns;
  if (left_to_sweep_ > 0) return;
  if (!round_collects_lua_ && !HasOutgrownNeeds(L)) return EndRound(L);
  stage_ = Stage::kCollectingLua;
  skips_a_cycle_ = vm::IsInMidCycle(L);
  vm::Hurry(L, 0);
}

// While rounds find no cycles, they grow as rare as their cost demands.
void Pacer::EndRound(lua_State* L) {
  if (AwaitsLua()) lua_low_ = LuaWeight(L);
  holds_low_ = held_.count();
  hold_allowance_ = std::max(std::min(2 * hold_allowance_, host_.HeapSize() >> 10), kLeastNewHolds);
  stage_ = HasOutgrownNeeds(L) ? Stage::kSuspecting : Stage::kIdle;
}

void Pacer::StartSifting(lua_State* L) {
  stage_ = Stage::kSifting;
  skips_a_cycle_ = false;
  vm::RequestSifting(L);
  vm::Hurry(L, 0);
}

// The cycles' C# objects still count among the needs, until another round has freed them.
void Pacer::EndSifting(lua_State* L) {
  released_any_ |= last_sifting_.released_any;
  // Cycles whose finalizers have just run would count too, and put off each search more than the
  // last.
  sifts_again_ = last_sifting_.awaits_finalizers && !sifts_again_ && !is_thorough_;
  if (sifts_again_) return StartSifting(L);
  needs_ = CurrentNeeds(L);
  if (!std::exchange(released_any_, false)) return EndRound(L);
  hold_allowance_ = kLeastNewHolds;
  StartRound(/*with_lua=*/false);
}

bool Pacer::HasOutgrownNeeds(lua_State* L) {
  const size_t new_holds = HoldsBeyondNeeds(L);
  return new_holds > kLeastNewHolds + needs_.holds / 2 + needs_.bytes / (16 << 10) ||
         HasHeavyHolds(L);
}

// Only more holds can be more cycles, but a few of them may weigh much.
bool Pacer::HasHeavyHolds(lua_State* L) {
  return HoldsBeyondNeeds(L) > kFewestHeavyHolds &&
         CurrentNeeds(L).bytes > needs_.bytes + needs_.bytes / 2 + kLeastGrowthForCycles;
}

size_t Pacer::HoldsBeyondNeeds(lua_State* L) {
  const Needs now = CurrentNeeds(L);
  needs_ = {std::min(needs_.holds, now.holds), std::min(needs_.bytes, now.bytes)};
  return now.holds - needs_.holds;
}

void Pacer::Tick(lua_State* L) {
  NoteNewInstance(L);
  held_.Sweep(L, 32 + held_.size() / 256);
  if (stage_ == Stage::kIdle && (HasManyNewHolds() || HasHeavyHolds(L))) {
    StartRound(/*with_lua=*/false);
  } else if (stage_ == Stage::kSuspecting) {
    if (!PutsOffSearch(/*is_thorough=*/false)) StartSifting(L);
  } else {
    AdvanceRound(L);
  }
  if (AwaitsLua() || hurried_at_ != 0) vm::Hurry(L, kCollectedInATick);
  vm::StepIfDue(L);
}

void Pacer::CollectCycles(lua_State* L) {
  if (PutsOffSearch(/*is_thorough=*/true)) return;
  vm::IsFinalizing(L) ? StartSifting(L) : Search(L, /*is_thorough=*/true);
}

// A sifting needs C# to collect at once, which on the web it can only between frames.
bool Pacer::PutsOffSearch(bool is_thorough) {
  const auto search = [this] {
    const bool thorough = std::exchange(put_off_search_, std::nullopt).value_or(false);
    if (lua_State* main = environment_.main_thread) Search(vm::RunningThread(main), thorough);
  };
  if (!host_.RunBetweenFrames(search)) return false;
  put_off_search_ = put_off_search_.value_or(false) || is_thorough;
  return true;
}

void Pacer::Search(lua_State* L, bool is_thorough) {
  // Each finalizer in a chain of them needs a pass of its own, and one may renew itself for ever.
  constexpr int kMostPasses = 4;
  is_thorough_ = is_thorough;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    StartSifting(L);
    lua_gc(L, LUA_GCCOLLECT);
    if (!(is_thorough ? last_sifting_.awaits_finalizers : sifts_again_)) break;
  }
  is_thorough_ = false;
}

}  // namespace zmeta::lua
