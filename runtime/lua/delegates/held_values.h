// The one way from C# into Lua, which is by the id of a value in the HeldTable. C# may bring an id
// at any time and on any thread, and gets an answer.
#pragma once

#include "platform/stack.h"
#include "runtime/lua/delegates/failures.h"
#include "runtime/lua/delegates/ownership.h"
#include "runtime/lua/heaps/pacer.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/state/instance.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/vm/frames.h"
#include "runtime/lua/vm/global_state.h"

namespace zmeta::lua {

using host::CallbackOutcome;

class HeldValues {
 public:
  using Id = HeldTable::Id;

  explicit HeldValues(Environment& environment);
  HeldValues(const HeldValues&) = delete;
  HeldValues& operator=(const HeldValues&) = delete;

  // From now on, every id counts as disposed of.
  void Close() { ownership_.Close(); }

  // As HeldTable::Add. It runs no script.
  Id Hold(lua_State* L, vm::Slot value, Handle holder, const CallbackType* callback = nullptr);
  HeldTable& table() const { return table_; }

  Ownership& ownership() { return ownership_; }

  // The open state that holds the id, if it belongs to this thread. The visit must be to the id's
  // state. If the result is null, Refuse says why, and leaves the message.
  [[gnu::always_inline]] static HeldValues* Find(const StateVisit& visit, Id id) {
    const Tenancy* tenancy = visit.tenancy();
    return tenancy != nullptr && tenancy->values->table_.Holds(id) ? tenancy->values : nullptr;
  }
  [[gnu::cold]] static CallbackOutcome Refuse(Id id) noexcept;

  // Runs `body(L)` in protected mode, so that no Lua error crosses a C# frame. L is the thread that
  // called C#, if one did, so its traceback and its hooks apply. The held value is the only one on
  // its stack. A failure leaves an exception in transit, or else host::CallbackFailure().
  template <typename Body>
  [[gnu::always_inline]] CallbackOutcome Enter(const StateVisit& visit, uint32_t index,
                                               Body body) noexcept {
    lua_State* L = vm::RunningThread(environment_.main_thread);
    if (!HasRoomToEnter(L, *visit.tenancy(), index)) [[unlikely]] {
      return LeaveFailure("zlua: stack overflow: calls between C# and Lua nest too deeply");
    }
    const uint64_t mark = handles_.mark();
    last_entered_ = index;
    const bool succeeded = vm::Protect(L, ReportError, table_.ValueAt(index), Guarded<Body>{body});
    if (handles_.mark() != mark) [[unlikely]]
      handles_.CloseFrom(mark);
    return succeeded ? CallbackOutcome::kDone : LeaveError(L);
  }

  // Whether C# is calling a script right now.
  bool is_running() const { return ownership_.has_visit(); }
  Environment& environment() const { return environment_; }

 private:
  template <typename Body>
  struct Guarded {
    [[gnu::always_inline]] void operator()(lua_State* L) const {
      Guard(
          L, [&]() __attribute__((always_inline)) { return body(L), 0; });
    }
    Body body;
  };

  // StackHasRoom is asked again only where the C stack is deeper than at its last answer, or is far
  // from there. While the state is profiled the answer is kept elsewhere, so MakeRoom sees every
  // call.
  static bool HasRoomToEnter(lua_State* L, Tenancy& tenancy, uint32_t index) {
    const auto here = reinterpret_cast<uintptr_t>(&L);
    return (here - tenancy.roomy_place < kStackNearness && vm::HasRoom(L, vm::kRoomToProtect)) ||
           MakeRoom(L, tenancy, here, index);
  }
  [[gnu::cold]] static bool MakeRoom(lua_State* L, Tenancy& tenancy, uintptr_t here,
                                     uint32_t index);
  [[gnu::cold]] static CallbackOutcome LeaveFailure(std::string_view message) noexcept;
  [[gnu::cold]] CallbackOutcome LeaveError(lua_State* L) noexcept;
  vm::Site SiteOf(lua_State* L, vm::Slot value) const;

  Environment& environment_;
  OpaqueHandles& handles_;
  HeldTable& table_;
  Pacer& pacer_;
  uint32_t last_entered_ = 0;
  Ownership ownership_;
};

}  // namespace zmeta::lua
