#include "runtime/lua/delegates/held_values.h"

#include "platform/stack.h"
#include "platform/text.h"
#include "runtime/lua/state/limits.h"
#include "runtime/lua/state/profiler_tool.h"

namespace zmeta::lua {

HeldValues::HeldValues(Environment& environment)
    : environment_(environment),
      handles_(environment.Get<OpaqueHandles>()),
      table_(environment.Get<HeldTable>()),
      pacer_(environment.Get<Pacer>()),
      ownership_(*this, table_.serial()) {}

CallbackOutcome HeldValues::Refuse(Id id) noexcept {
  const Owner owner = Ownership::OwnerOf(HeldTable::SerialOf(id));
  if (owner == Owner::kOtherThread || owner == Owner::kEndedThread) {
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
bool HeldValues::MakeRoom(lua_State* L, Tenancy& tenancy, uintptr_t here, uint32_t index) {
  CrossingWatcher* watcher = CrossingWatcher::Of(tenancy.values->environment_);
  uintptr_t& roomy_place = watcher ? tenancy.watched_roomy_place : tenancy.roomy_place;
  bool has_room = true;
  if (here - roomy_place >= kStackNearness) {
    has_room = StackHasRoom();
    if (has_room) roomy_place = here;
  }
  if (watcher != nullptr) watcher->NoteEntry(L, tenancy.values->table_.ValueAt(index));
  if (Limits* limits = tenancy.values->environment_.limits) {
    // No place on the stack is near this one, so each call into a sandbox comes here.
    tenancy.roomy_place = here + UINTPTR_MAX / 2;
    limits->BeginCall(L);
  }
  return (has_room || tenancy.visits == 1) &&
         (vm::HasRoom(L, vm::kRoomToProtect) || lua_checkstack(L, vm::kRoomToProtect) != 0);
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
