#include "runtime/lua/delegates/ownership.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "platform/barrier.h"
#include "platform/error.h"

namespace zmeta::lua {
namespace {

// The system gives an ended thread's id to a new one, so threads get numbers of our own.
constinit thread_local uint64_t number_of_thread = 0;

[[gnu::noinline]] void LetGo(Tenancy* tenancy) {
  if (tenancy != nullptr && --tenancy->users == 0) delete tenancy;
}

}  // namespace

// The states of the process. Never destroyed, since C#'s threads may outlive main().
struct Ownership::Directory {
  [[gnu::noinline]] static Directory& Get() {
    static auto* const directory = new Directory;
    return *directory;
  }

  [[gnu::noinline]] Ownership* FindOpen(uint32_t serial) const {
    const auto found = by_serial.find(serial);
    return found == by_serial.end() || found->second->is_closed_ ? nullptr : found->second;
  }

  std::mutex mutex;
  std::map<uint32_t, Ownership*> by_serial;
  uint64_t thread_count = 0;
};

Tenancy* StateVisit::BeginUnderLock(uint32_t serial) noexcept {
  Ownership::Directory& directory = Ownership::Directory::Get();
  const std::lock_guard lock(directory.mutex);
  const Ownership* state = directory.FindOpen(serial);
  if (state == nullptr || state->OwnerUnderLock() != Owner::kThisThread) return nullptr;
  Tenancy* tenancy = state->tenancy_;
  Remember(tenancy);
  if (state->is_quick_) tenancy->quick_serial.store(serial, std::memory_order_relaxed);
  tenancy->visits.store(tenancy->visits.load(std::memory_order_relaxed) + 1,
                        std::memory_order_relaxed);
  return tenancy;
}

void StateVisit::Remember(Tenancy* tenancy) {
  if (tenancy != nullptr) ++tenancy->users;
  LetGo(std::exchange(last_, tenancy));
}

Ownership::Ownership(HeldValues& values, uint32_t serial) : values_(values), serial_(serial) {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  std::unique_ptr<Tenancy> first(NewTenancy());
  directory.by_serial[serial] = this;
  tenancy_ = first.release();
}

Ownership::~Ownership() {
  Close();
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  directory.by_serial.erase(serial_);
  LetGo(tenancy_);
}

void Ownership::AllowMoves() { is_quick_ = CanFenceOtherThreads(); }

[[gnu::noinline]] void Ownership::Close() {
  const std::lock_guard lock(Directory::Get().mutex);
  is_closed_ = true;
  tenancy_->quick_serial = Tenancy::kRevoked;
}

Owner Ownership::owner() const {
  const std::lock_guard lock(Directory::Get().mutex);
  return OwnerUnderLock();
}

Owner Ownership::OwnerOf(uint32_t serial) {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  const Ownership* state = directory.FindOpen(serial);
  return state != nullptr ? state->OwnerUnderLock() : Owner::kNobody;
}

void Ownership::BeginStay(Claim claim) {
  const std::lock_guard lock(Directory::Get().mutex);
  if (const Owner owner = OwnerUnderLock(); owner != Owner::kThisThread) {
    if (claim == Claim::kNone) Fail("Lua was used on a thread other than the one that started it");
    const auto refuse_if_busy = [this] {
      if (stays_ > 0 || tenancy_->visits > 0) Fail("Lua is running on another thread");
    };
    refuse_if_busy();
    tenancy_->quick_serial = Tenancy::kRevoked;
    const bool may_be_entering =
        is_quick_ && claim == Claim::kIfIdle && owner == Owner::kOtherThread;
    if (may_be_entering && !FenceOtherThreads())
      Fail("Lua cannot move to this thread, since the system refused a memory barrier");
    refuse_if_busy();
    LetGo(std::exchange(tenancy_, NewTenancy()));
  }
  ++stays_;
}

void Ownership::EndStay() {
  const std::lock_guard lock(Directory::Get().mutex);
  --stays_;
}

// The rest run under the lock, except that NoteEndOfThread takes it.

Owner Ownership::OwnerUnderLock() const {
  if (tenancy_->thread == number_of_thread) return Owner::kThisThread;
  return tenancy_->has_ended ? Owner::kEndedThread : Owner::kOtherThread;
}

Tenancy* Ownership::NewTenancy() const {
  const uint64_t thread = ThisThread();
  return new Tenancy{.values = &values_, .thread = thread};
}

uint64_t Ownership::ThisThread() {
  struct Watcher {
    ~Watcher() { NoteEndOfThread(); }
  };
  if (number_of_thread == 0) {
    thread_local const Watcher watcher;
    number_of_thread = ++Directory::Get().thread_count;
  }
  return number_of_thread;
}

// The thread keeps its number, so that a program's static destructors can still close its states.
void Ownership::NoteEndOfThread() {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  StateVisit::Remember(nullptr);
  for (const auto& [serial, state] : directory.by_serial) {
    if (state->tenancy_->thread == number_of_thread) state->tenancy_->has_ended = true;
  }
}

}  // namespace zmeta::lua
