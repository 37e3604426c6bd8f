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
};

}  // namespace

HeldValues::HeldValues(Environment& environment)
    : environment_(environment),
      handles_(environment.Get<OpaqueHandles>()),
      table_(environment.Get<HeldTable>()),
      pacer_(environment.Get<Pacer>()),
      serial_(table_.serial()) {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  directory.by_serial[serial_] = {this, std::this_thread::get_id()};
}

HeldValues::~HeldValues() { Close(); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the holders do.
void HeldValues::Close() {
  Directory& directory = Directory::Get();
  const std::lock_guard lock(directory.mutex);
  directory.by_serial.erase(serial_);
  ++closings_;
}

HeldValues* HeldValues::FindState(Id id) {
  const uint32_t serial = HeldTable::SerialOf(id);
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
  const auto state = directory.by_serial.find(HeldTable::SerialOf(id));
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
  FreeIfLarge(failure);
  try {
    failure.resize(ToUtf16(message, failure).size());
  } catch (const std::bad_alloc&) {
    failure.clear();
  }
  return CallbackOutcome::kScriptError;
}

CallbackOutcome HeldValues::LeaveError(lua_State* L) noexcept {
  const Failure failure = PopFailure(environment_, L, /*wants_exception=*/true);
  LeaveException(environment_, failure);
  return failure.exception ? CallbackOutcome::kScriptError : LeaveFailure(failure.message);
}

HeldValues::Id HeldValues::Hold(lua_State* L, vm::Slot value, Handle holder,
                                const CallbackType* callback) {
  const Id id = table_.Add(L, value, SiteOf(L, value), holder, callback);
  pacer_.NoteNewHold(L);
  return id;
}

// A table does not know where it was made. The script that passes it on is the next best, and
// then the function that has just returned it.
vm::Site HeldValues::SiteOf(lua_State* L, vm::Slot value) const {
  vm::Site site = vm::Site::OfFunction(value);
  if (!site.exists()) site = vm::Site::OfCaller(L);
  if (!site.exists() && is_running()) site = vm::Site::OfFunction(table_.ValueAt(last_entered_));
  return site;
}

}  // namespace zmeta::lua
