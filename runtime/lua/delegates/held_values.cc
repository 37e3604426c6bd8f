#include "runtime/lua/delegates/held_values.h"

#include <map>
#include <mutex>
#include <thread>

#include "platform/stack.h"
#include "platform/text.h"

namespace zmeta::lua {
namespace {

// The open states of the process. Never destroyed, since C#'s threads may outlive main().
struct Directory {
  struct State {
    HeldValues* values;
    std::thread::id thread;
  };

  static Directory& Get() {
    static auto* const directory = new Directory;
    return *directory;
  }

  std::mutex mutex;
  std::map<uint32_t, State> by_serial;
  uint32_t last_serial = 0;
};

}  // namespace

HeldValues::HeldValues(Environment& environment)
    : environment_(environment), handles_(environment.Get<OpaqueHandles>()) {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  serial_ = ++directory.last_serial;
  directory.by_serial[serial_] = {this, std::this_thread::get_id()};
}

HeldValues::~HeldValues() {
  Close();
  for (const Entry& entry : entries_) {
    if (entry.holder != 0) environment_.host.FreeRoot(entry.holder);
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the holders do.
void HeldValues::Close() {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  directory.by_serial.erase(serial_);
  ++closings_;
}

HeldValues* HeldValues::FindState(Id id) {
  const auto serial = static_cast<uint32_t>(id >> kSerialShift);
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  const auto state = directory.by_serial.find(serial);
  if (state == directory.by_serial.end() || state->second.thread != std::this_thread::get_id()) {
    return nullptr;
  }
  last_found_ = {state->second.values, serial, closings_};
  return last_found_.values;
}

CallbackOutcome HeldValues::Refuse(Id id) noexcept {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  const auto state = directory.by_serial.find(static_cast<uint32_t>(id >> kSerialShift));
  if (state != directory.by_serial.end() && state->second.thread != std::this_thread::get_id()) {
    LeaveFailure(
        "zlua: a Lua function or table was used on a thread other than that of its Lua state");
    return CallbackOutcome::kWrongThread;
  }
  LeaveFailure(
      "zlua: a Lua function or table was used after it was released or its Lua state was shut "
      "down");
  return CallbackOutcome::kDisposed;
}

// The first call is let through in any case, since it does not recurse.
bool HeldValues::MakeRoom(lua_State* L, uintptr_t here) {
  const bool has_room = StackHasRoom();
  if (has_room) roomy_place_ = here;
  return (has_room || depth_ == 0) && lua_checkstack(L, vm::kRoomToProtect) != 0;
}

CallbackOutcome HeldValues::LeaveFailure(std::string_view message) noexcept {
  std::u16string& failure = host::CallbackFailure();
  try {
    failure.resize(ToUtf16(message, failure).size());
  } catch (const std::bad_alloc&) {
    failure.clear();
  }
  return CallbackOutcome::kScriptError;
}

CallbackOutcome HeldValues::PopFailure(lua_State* L) noexcept {
  const CallbackOutcome outcome = LeaveFailure(ToText(L, -1));
  vm::Pop(L);
  return outcome;
}

// Whatever can fail comes before the entry is taken.
HeldValues::Id HeldValues::Hold(lua_State* L, vm::Slot value, Handle holder,
                                const CallbackType* callback) {
  const vm::Copy copy(value);
  if (unused_ids_.empty()) {
    if (entry_count_ == kMaxIndex) Fail("C# holds more than ", kMaxIndex, " Lua values");
    entries_.resize(entry_count_ + 1);
    unused_ids_.reserve(entries_.capacity());
    unused_ids_.push_back(Id{serial_} << kSerialShift | entry_count_++);
  }
  const Id id = unused_ids_.back();
  values_.table().Set(L, lua_Integer{IndexOf(id)} + 1, copy.slot());
  const host::Root root = holder ? environment_.host.NewRoot(holder, host::RootKind::kWeak) : 0;
  entries_[IndexOf(id)] = {id, root, callback, copy};
  unused_ids_.pop_back();
  return id;
}

void HeldValues::Release(lua_State* L, uint32_t index) {
  if (entries_[index].callback != nullptr) keeper_->Forget(L, index, *entries_[index].callback);
  const Entry entry = std::exchange(entries_[index], {});
  if (entry.holder != 0) environment_.host.FreeRoot(entry.holder);
  values_.table().Set(L, lua_Integer{index} + 1, vm::Copy::Boolean(false).slot());
  // An entry that has had every generation is never used again.
  const Id next = entry.id + (Id{1} << kIndexBits);
  if (next >> kSerialShift == serial_) unused_ids_.push_back(next);
}

// It makes a table that nothing refers to. Its finalizer is Sweep, which so runs after the next
// cycle of Lua's collector.
void HeldValues::Prepare(lua_State* L) {
  if (is_sweeper_armed_) return;
  values_.PushTable(L);
  lua_newtable(L);
  sweeper_metatable_.PushOnce(L, [&] {
    lua_createtable(L, 0, 1);
    SetClosure<Sweep>(L, "__gc", *this);
  });
  if (std::exchange(is_sweeper_armed_, true)) {
    lua_pop(L, 1);  // A finalizer has come here in the meantime.
  } else {
    lua_setmetatable(L, -2);
  }
  lua_pop(L, 2);
}

int HeldValues::Sweep(lua_State* L, HeldValues& self) {
  self.is_sweeper_armed_ = false;
  for (uint32_t index = 0; index < self.entries_.size(); ++index) {
    if (self.entries_[index].holder == 0) continue;
    Object* holder = nullptr;
    self.ReadHolder(index, &holder);
    if (holder == nullptr) self.Release(L, index);
  }
  self.Prepare(L);
  return 0;
}

}  // namespace zmeta::lua
