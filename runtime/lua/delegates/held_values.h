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

#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/state/instance.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/vm/frames.h"

namespace zmeta::lua {

using host::CallbackOutcome;

struct CallbackType;

class HeldValues {
 public:
  using Id = uint64_t;

  // Keeps more about the functions that are delegates, by their indices.
  class Keeper {
   public:
    // The value is still there. This must not raise.
    virtual void Forget(lua_State* L, uint32_t index, const CallbackType& type) = 0;

   protected:
    ~Keeper() = default;
  };

  // The calling thread is the only one that may use the values.
  explicit HeldValues(Environment& environment);
  HeldValues(const HeldValues&) = delete;
  HeldValues& operator=(const HeldValues&) = delete;
  ~HeldValues();

  // It must be set before any value is held for a callback.
  void set_keeper(Keeper& keeper) { keeper_ = &keeper; }

  // From now on, every id counts as disposed of.
  void Close();

  // Hold needs this first. It may run a finalizer.
  void Prepare(lua_State* L);
  bool is_prepared() const { return is_sweeper_armed_; }
  // It runs no script. With a null `holder`, only Release lets go of the value.
  Id Hold(lua_State* L, vm::Slot value, Handle holder, const CallbackType* callback = nullptr);
  void Release(lua_State* L, uint32_t index);

  static uint32_t IndexOf(Id id) { return static_cast<uint32_t>(id) & kMaxIndex; }
  bool Holds(Id id) const { return IndexOf(id) < entry_count_ && entries_[IndexOf(id)].id == id; }
  vm::Slot ValueAt(uint32_t index) const { return entries_[index].value.slot(); }
  // Null unless a delegate holds the value.
  const CallbackType* CallbackAt(uint32_t index) const { return entries_[index].callback; }
  // The result is null once the holder is dead.
  void ReadHolder(uint32_t index, Object** result) const {
    environment_.host.ReadRoot(entries_[index].holder, result);
  }

  // The open state that holds the id, if it belongs to this thread. If that is null, Refuse says
  // why, and leaves the message.
  [[gnu::always_inline]] static HeldValues* Find(Id id) {
    const LastFound& last = last_found_;
    const bool is_same = last.serial == id >> kSerialShift &&
                         last.closings == closings_.load(std::memory_order_relaxed);
    HeldValues* found = is_same ? last.values : FindState(id);
    return found != nullptr && found->Holds(id) ? found : nullptr;
  }
  [[gnu::cold]] static CallbackOutcome Refuse(Id id) noexcept;

  // Runs `body(L)` on the state's main thread, in protected mode, so that no Lua error crosses a C#
  // frame. The held value is the only one on its stack. On failure the message is in
  // host::CallbackFailure().
  template <typename Body>
  [[gnu::always_inline]] CallbackOutcome Enter(uint32_t index, Body body) noexcept {
    lua_State* L = environment_.main_thread;
    if (!HasRoomToEnter(L)) [[unlikely]] {
      return LeaveFailure("zlua: stack overflow: calls between C# and Lua nest too deeply");
    }
    const uintptr_t mark = handles_.mark();
    ++depth_;
    const bool succeeded = vm::Protect(L, ExplainError, ValueAt(index), Guarded<Body>{body});
    --depth_;
    if (handles_.mark() != mark) [[unlikely]]
      handles_.CloseFrom(mark);
    return succeeded ? CallbackOutcome::kDone : PopFailure(L);
  }

  // Whether C# is calling a script right now.
  bool is_running() const { return depth_ > 0; }
  Environment& environment() const { return environment_; }

 private:
  static constexpr int kIndexBits = 24;
  static constexpr int kSerialShift = 40;
  static constexpr uint32_t kMaxIndex = (1U << kIndexBits) - 1;

  // A free entry has this id, which C# cannot bring, since no entry has its index.
  static constexpr Id kNoId = kMaxIndex;

  struct Entry {
    Id id = kNoId;
    host::Root holder = 0;
    const CallbackType* callback = nullptr;
    vm::Copy value;  // `values_` keeps it alive.
  };

  template <typename Body>
  struct Guarded {
    [[gnu::always_inline]] void operator()(lua_State* L) const {
      Guard(
          L, [&]() __attribute__((always_inline)) { return body(L), 0; });
    }
    Body body;
  };

  // While no state closes, this thread's last answer of FindState still holds.
  struct LastFound {
    HeldValues* values;
    uint32_t serial;
    uint32_t closings;
  };
  static inline constinit thread_local LastFound last_found_{nullptr, UINT32_MAX, 0};
  static inline std::atomic<uint32_t> closings_ = 0;

  [[gnu::cold]] static HeldValues* FindState(Id id);
  // StackHasRoom is asked again only where the C stack is deeper than at its last answer, or is far
  // from there.
  bool HasRoomToEnter(lua_State* L) {
    constexpr uintptr_t kNear = 64 << 10;
    const auto here = reinterpret_cast<uintptr_t>(&L);
    return (here - roomy_place_ < kNear && vm::HasRoom(L, vm::kRoomToProtect)) || MakeRoom(L, here);
  }
  [[gnu::cold]] bool MakeRoom(lua_State* L, uintptr_t here);
  [[gnu::cold]] static CallbackOutcome LeaveFailure(std::string_view message) noexcept;
  [[gnu::cold]] static CallbackOutcome PopFailure(lua_State* L) noexcept;
  static int Sweep(lua_State* L, HeldValues& self);

  Environment& environment_;
  OpaqueHandles& handles_;
  Keeper* keeper_ = nullptr;
  uint32_t serial_;
  std::vector<Entry> entries_;
  uint32_t entry_count_ = 0;    // Their size, which is quicker to read here.
  std::vector<Id> unused_ids_;  // The next id of each free entry.
  Anchor values_;               // A sequence, with false for a free entry.
  Anchor sweeper_metatable_;
  bool is_sweeper_armed_ = false;
  int depth_ = 0;
  uintptr_t roomy_place_ = 0;
};

}  // namespace zmeta::lua
