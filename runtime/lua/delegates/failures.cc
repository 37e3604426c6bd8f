#include "runtime/lua/delegates/failures.h"

#include <algorithm>
#include <vector>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/state/limits.h"
#include "runtime/lua/state/recent_exceptions.h"

namespace zmeta::lua {
namespace {

// A report is a sequence of these. The debug library can reach it, so nothing in it is trusted.
enum ReportField : lua_Integer {
  kExplanation = 1,
  // What the function that raised was given. For `error`, that is the message without a position.
  kOriginal,
};

// A value is held as the only element of a table. So it may be nil, and a coroutine does not count
// as one that waits.
constexpr lua_Integer kRaisedValue = 1;

void PushReportAt(lua_State* L, int index, lua_State* thread, int level) {
  lua_createtable(L, kOriginal, 0);
  const int report = lua_gettop(L);
  lua_Debug raiser;
  if (lua_checkstack(thread, 1) != 0 && lua_getstack(thread, level, &raiser) != 0 &&
      lua_getinfo(thread, "S", &raiser) != 0 && *raiser.what == 'C' &&
      lua_getlocal(thread, &raiser, 1) != nullptr) {
    lua_xmove(thread, L, 1);
    lua_rawseti(L, report, kOriginal);
  }
  PushExplanation(L, index, thread, level);
  lua_rawseti(L, report, kExplanation);
}

std::optional<vm::Slot> FindRaisedValue(Environment& environment, uint64_t id) {
  const HeldTable& held = environment.Get<HeldTable>();
  if (!held.Holds(id)) return std::nullopt;
  return vm::RawTable(held.ValueAt(HeldTable::IndexOf(id)))[kRaisedValue];
}

// The result is null if the host has no class for holders, or if memory runs out.
void HoldRaisedValue(Environment& environment, lua_State* L, Object** holder) {
  host::Class* klass = environment.host.FindOwnClass("CallbackTarget");
  if (klass == nullptr || lua_checkstack(L, vm::kRoomToProtect) == 0) return;
  environment.host.NewObject(klass, holder);
  const auto hold = [&](lua_State* /*L*/) {
    enum : int { kRaised = 1, kBox };
    lua_createtable(L, 1, 0);
    vm::RawTable(vm::Within(L, kBox)).Set(L, kRaisedValue, vm::Within(L, kRaised));
    Guard(L, [&] {
      const HeldTable::Id id = environment.Get<HeldValues>().Hold(L, vm::Within(L, kBox), holder);
      host::Holder::Of(*holder).id = id;
      return 0;
    });
  };
  if (vm::Protect(L, ReportError, vm::At(L, -1), hold)) return;
  vm::Pop(L, 2);
  *holder = nullptr;
}

// The result is null unless the value is a C# exception.
void ReadException(Environment& environment, vm::Slot value, Object** result) {
  const Instance* instance = ToInstance(value);
  host::Host& host = environment.host;
  if (instance != nullptr && instance->form() == Form::kObject &&
      host.IsAssignable(host.FindCoreClass("System", "Exception"), instance->klass)) {
    host.Pin(instance->reference, result);
  }
}

// The error's value is on top of the stack.
host::SharedRoot NewException(Environment& environment, lua_State* L, std::string_view message,
                              vm::Slot original) {
  Object* cause = nullptr;
  ReadException(environment, vm::At(L, -1), &cause);
  if (cause != nullptr && environment.dialect->name() == DialectName::kXLua) {
    return host::ShareObject(environment.host, &cause);
  }
  if (cause == nullptr) {
    const host::SharedRoot recent = environment.Get<RecentExceptions>().Find(message, original);
    if (recent != nullptr) environment.host.ReadRoot(*recent, &cause);
  }
  Object* holder = nullptr;
  if (!vm::At(L, -1).is_string()) HoldRaisedValue(environment, L, &holder);
  return environment.Get<CoreCalls>().script_errors().Wrap(message, &cause, &holder);
}

// A message is copied out of Lua's heap several times, and a call can fail any number of times. So
// a sandbox cuts each one, and stops the call once they add up to its memory limit.
[[gnu::cold]] std::string LimitMessage(Limits& limits, std::string_view text) {
  constexpr size_t kLongestMessage = 4096;
  constexpr size_t kLongestCharacter = 4;
  constexpr size_t kBytesInCopies = 4;
  if (const char* reason = limits.reason()) return reason;
  size_t size = std::min(text.size(), kLongestMessage);
  const auto splits_character = [&] { return size < text.size() && (text[size] & 0xC0) == 0x80; };
  for (size_t i = 1; i < kLongestCharacter && splits_character(); ++i) --size;
  try {
    limits.SpendManaged(size * kBytesInCopies);
  } catch (const std::runtime_error&) {
    return limits.reason();
  }
  return Concat(text.substr(0, size), size < text.size() ? "..." : "");
}

}  // namespace

void InstallFailures(Environment& environment) {
  environment.find_raised_value = FindRaisedValue;
  environment.Get<RecentExceptions>();  // A guard must not be the one to allocate it.
}

int ReportError(lua_State* L) {
  constexpr int kError = 1;
  lua_settop(L, kError);
  PushReportAt(L, kError, L, /*level=*/1);
  vm::PopNote(L, ReportError);
  return 1;
}

void PushReport(lua_State* L, int index, lua_State* coroutine) {
  PushReportAt(L, index, coroutine, /*level=*/0);
}

Failure PopFailure(Environment& environment, lua_State* L, bool wants_exception) {
  const vm::Slot report = vm::At(L, -2);
  const vm::Slot value = vm::At(L, -1);
  const auto field = [&](ReportField key) {
    return report.is_table() && !vm::RawTable(report)[key].is_nil() ? vm::RawTable(report)[key]
                                                                    : value;
  };
  Failure failure;
  try {
    const std::string_view text = ToText(field(kExplanation));
    failure.message =
        environment.limits ? LimitMessage(*environment.limits, text) : std::string(text);
    if (wants_exception) {
      const vm::Slot original = field(kOriginal).is_string() ? field(kOriginal) : value;
      failure.exception = NewException(environment, L, failure.message, original);
    }
  } catch (const std::exception&) {
    // The caller makes do with as much as there is.
  }
  vm::Pop(L, 2);
  return failure;
}

Failure CombineFailures(Environment& environment, std::span<const Failure> failures) {
  if (failures.size() == 1) return failures.front();
  Failure all;
  std::vector<host::SharedRoot> exceptions;
  for (const Failure& failure : failures) {
    all.message.append(all.message.empty() ? "" : "\n").append(failure.message);
    if (failure.exception != nullptr) exceptions.push_back(failure.exception);
  }
  if (!exceptions.empty()) {
    all.exception = environment.Get<CoreCalls>().script_errors().Combine(all.message, exceptions);
  }
  return all;
}

void LeaveException(Environment& environment, const Failure& failure) {
  if (failure.exception == nullptr) return;
  Object* exception = nullptr;
  environment.host.ReadRoot(*failure.exception, &exception);
  host::exception_in_transit = environment.host.NewRoot(&exception, host::RootKind::kPinned);
}

}  // namespace zmeta::lua
