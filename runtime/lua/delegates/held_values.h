// The Lua values that C# holds, and the one way from C# into Lua.
//
// C# knows such a value by an id, which it keeps in a *holder*: a LuaTable, a LuaFunction or the
// target of a delegate. We watch the holder through a weak root, so it needs no finalizer. After
// each cycle of Lua's collector, the values of dead holders are let go.
//
// An id is the state's serial, a generation and an index, and none is ever used twice. So C# may
// bring one at any time and on any thread, and gets an answer.
#pragma once

#include <atomic>
#include <vector>

#include "platform/stack.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/state/instance.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/vm/frames.h"

namespace zmeta::lua {

using host::CallbackOutcome;

class HeldValues {
 public:
  using Id = uint64_t;

  // Keeps more about some of the values, by their indices.
  class Keeper {
   public:
    // The value is still there. This must not raise.
    virtual void Forget(lua_State* L, uint32_t index) = 0;

   protected:
    ~Keeper() = default;
  };

  // The calling thread is the only one that may use the values.
  explicit HeldValues(Environment& environment);
  HeldValues(const HeldValues&) = delete;
  HeldValues& operator=(const HeldValues&) = delete;
  ~HeldValues();

  // From now on, every id counts as disposed of.
  void Close();

  // Hold needs this first. It may run a finalizer.
  void Prepare(lua_State* L);
  bool is_prepared() const { return is_sweeper_armed_; }
  // It runs no script. With a null `holder`, only Release lets go of the value.
  Id Hold(lua_State* L, vm::Slot value, Handle holder, Keeper* keeper = nullptr);
  void Release(lua_State* L, uint32_t index);

  static uint32_t IndexOf(Id id) { return static_cast<uint32_t>(id) & kMaxIndex; }
  bool Holds(Id id) const {
    return id != 0 && IndexOf(id) < entries_.size() && entries_[IndexOf(id)].id == id;
  }
  vm::Slot ValueAt(uint32_t index) const { return values_.table()[lua_Integer{index} + 1]; }
  Keeper* KeeperAt(uint32_t index) const { return entries_[index].keeper; }
  // The result is null once the holder is dead.
  void ReadHolder(uint32_t index, Object** result) const {
    environment_.host.ReadRoot(entries_[index].holder, result);
  }

  // Finds the open state that holds the id and belongs to this thread.
  [[gnu::always_inline]] static CallbackOutcome Find(Id id, HeldValues*& found) {
    const LastFound last = last_found_;
    found = last.values;
    if (last.serial != id >> kSerialShift ||
        last.closings != closings_.load(std::memory_order_relaxed)) [[unlikely]] {
      const CallbackOutcome outcome = FindState(id, found);
      if (outcome != CallbackOutcome::kDone) return Refuse(outcome);
    }
    return found->Holds(id) ? CallbackOutcome::kDone : Refuse(CallbackOutcome::kDisposed);
  }
  // Leaves the message for an outcome that no script has caused.
  [[gnu::cold]] static CallbackOutcome Refuse(CallbackOutcome outcome);

  // Runs `body(L)` on the state's main thread, in protected mode, so that no Lua error crosses a C#
  // frame. On failure the message is in host::CallbackFailure().
  template <typename Body>
  [[gnu::always_inline]] CallbackOutcome Enter(Body body) noexcept {
    lua_State* L = environment_.main_thread;
    if ((depth_ > 0 && !StackHasRoom()) ||
        (!vm::HasRoom(L, vm::kRoomToProtect) && lua_checkstack(L, vm::kRoomToProtect) == 0))
        [[unlikely]] {
      return LeaveFailure("zlua: stack overflow: calls between C# and Lua nest too deeply");
    }
    const size_t mark = handles_.mark();
    ++depth_;
    const bool succeeded = vm::Protect(
        L, ExplainError, [&](lua_State* inner) { Guard(inner, [&] { return body(inner), 0; }); });
    --depth_;
    if (handles_.mark() != mark) handles_.CloseFrom(mark);
    return succeeded ? CallbackOutcome::kDone : PopFailure(L);
  }

  // Whether C# is calling a script right now.
  bool is_running() const { return depth_ > 0; }
  Environment& environment() const { return environment_; }

 private:
  static constexpr int kIndexBits = 24;
  static constexpr int kSerialShift = 40;
  static constexpr uint32_t kMaxIndex = (1U << kIndexBits) - 1;

  struct Entry {
    Id id = 0;  // 0 while the entry is free.
    host::Root holder = 0;
    Keeper* keeper = nullptr;
  };

  // While no state closes, this thread's last answer of FindState still holds.
  struct LastFound {
    HeldValues* values;
    uint32_t serial;
    uint32_t closings;
  };
  static inline constinit thread_local LastFound last_found_{nullptr, UINT32_MAX, 0};
  static inline std::atomic<uint32_t> closings_ = 0;

  static CallbackOutcome FindState(Id id, HeldValues*& found);
  [[gnu::cold]] static CallbackOutcome LeaveFailure(std::string_view message) noexcept;
  [[gnu::cold]] static CallbackOutcome PopFailure(lua_State* L) noexcept;
  static int Sweep(lua_State* L, HeldValues& self);

  Environment& environment_;
  OpaqueHandles& handles_;
  uint32_t serial_;
  std::vector<Entry> entries_;
  std::vector<Id> unused_ids_;  // The next id of each free entry.
  RegistryRef values_;          // A sequence, with false for a free entry.
  RegistryRef sweeper_metatable_;
  bool is_sweeper_armed_ = false;
  int depth_ = 0;
};

}  // namespace zmeta::lua
