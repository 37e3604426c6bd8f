// Which thread may use a Lua state, and how the state passes to another thread while it is idle.
//
// The owner enters often, and so takes no lock. It counts a *visit* in its Tenancy, and then checks
// that the tenancy has not been revoked. A thread that wants the state revokes the tenancy, makes a
// barrier for all threads, and then reads the count. So either it sees the visit and gives up, or
// the owner sees the revocation and turns to the lock. Where the system has no such barrier, a
// state that may move is always entered under the lock.
//
// Each owner gets a new Tenancy, which lasts while its thread remembers it. So a former owner that
// was late to notice writes only to memory of its own, even if the state has been freed.
#pragma once

#include <atomic>
#include <cstdint>

namespace zmeta::lua {

class HeldValues;

struct Tenancy {
  static constexpr uint32_t kRevoked = UINT32_MAX;

  // The state's serial, while the thread may enter with no lock.
  std::atomic<uint32_t> quick_serial{kRevoked};
  std::atomic<uint32_t> visits{0};  // Only the thread writes it.
  HeldValues* values = nullptr;
  uintptr_t roomy_place = 0;          // Where the thread's stack was last found to have room.
  uintptr_t watched_roomy_place = 0;  // It takes that one's place while the state is profiled.

  // The lock guards the rest.
  uint64_t thread = 0;
  bool has_ended = false;
  int users = 1;  // Of these two: the state, and the thread that remembers it.
};

// One call from C# by an id. The state cannot pass to another thread while this lives.
class StateVisit {
 public:
  [[gnu::always_inline]] explicit StateVisit(uint32_t serial) : tenancy_(last_) {
    constexpr auto kRelaxed = std::memory_order_relaxed;
    if (tenancy_ != nullptr && tenancy_->quick_serial.load(kRelaxed) == serial) [[likely]] {
      const uint32_t outer = tenancy_->visits.load(kRelaxed);
      tenancy_->visits.store(outer + 1, kRelaxed);
      std::atomic_signal_fence(std::memory_order_seq_cst);
      if (tenancy_->quick_serial.load(kRelaxed) == serial) [[likely]]
        return;
      tenancy_->visits.store(outer, std::memory_order_release);
    }
    tenancy_ = BeginUnderLock(serial);
  }
  StateVisit(const StateVisit&) = delete;
  StateVisit& operator=(const StateVisit&) = delete;
  [[gnu::always_inline]] ~StateVisit() {
    if (tenancy_ == nullptr) return;
    const uint32_t count = tenancy_->visits.load(std::memory_order_relaxed);
    tenancy_->visits.store(count - 1, std::memory_order_release);
  }

  // Null if the state is closed, or is another thread's.
  Tenancy* tenancy() const { return tenancy_; }

 private:
  friend class Ownership;

  [[gnu::cold]] static Tenancy* BeginUnderLock(uint32_t serial) noexcept;
  static void Remember(Tenancy* tenancy);

  static inline constinit thread_local Tenancy* last_ = nullptr;
  Tenancy* tenancy_;
};

// Whose a state is, as the calling thread sees it.
enum class Owner { kNobody, kThisThread, kEndedThread, kOtherThread };

// What a thread that is not the owner asks for. It is as Native.Claim in ZLua.dll.
enum class Claim {
  kNone,
  kIfIdle,     // Only for a state that may move.
  kAbandoned,  // The caller knows that the owner has ended.
};

class Ownership {
 public:
  // The calling thread is the first owner.
  Ownership(HeldValues& values, uint32_t serial);
  Ownership(const Ownership&) = delete;
  Ownership& operator=(const Ownership&) = delete;
  ~Ownership();

  // It must come before the first StateVisit.
  void AllowMoves();
  // No StateVisit begins from now on.
  void Close();

  Owner owner() const;
  // Nobody's if it is closed.
  static Owner OwnerOf(uint32_t serial);

  // A *stay* keeps the state on this thread, as a StateVisit does, but for a caller that has the
  // state itself. Beginning one throws if the state is another thread's and cannot be claimed.
  void BeginStay(Claim claim);
  void EndStay();

  // These three are only for the owner.
  void ForgetRoomyPlace() { tenancy_->roomy_place = 0; }
  bool has_stay() const { return stays_ > 0; }
  bool has_visit() const { return tenancy_->visits.load(std::memory_order_relaxed) > 0; }

 private:
  friend class StateVisit;
  struct Directory;

  static uint64_t ThisThread();
  static void NoteEndOfThread();
  Owner OwnerUnderLock() const;
  Tenancy* NewTenancy() const;

  HeldValues& values_;
  const uint32_t serial_;
  Tenancy* tenancy_ = nullptr;
  int stays_ = 0;
  bool is_closed_ = false;
  bool is_quick_ = true;  // Whether visits may skip the lock.
};

}  // namespace zmeta::lua
