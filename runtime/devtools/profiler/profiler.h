// The profiler of one Lua state.
//
// It runs no hook while it waits. The Ticker, or the allocator after some bytes, makes a sample
// *due*, and turns the hook on for the next call or return. The function that was running is still
// on the stack then, so it is the one that is charged. An error takes a due sample too.
//
// A C# member may have no frame and no hook, so each one gets a *probe* in place of its entry or
// its steps. The probe counts the crossing, and takes a due sample as the member ends. Stopping
// puts the member's own code back, so an idle profiler costs no instruction.
//
// A probe may be on the C stack when the profiler stops. So probes last as long as the state, and
// only what one profile needs is in the Session.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <random>

#include "runtime/devtools/profiler/csharp_meter.h"
#include "runtime/devtools/profiler/profile_file.h"
#include "runtime/devtools/profiler/report.h"
#include "runtime/devtools/profiler/row_finder.h"
#include "runtime/devtools/profiler/ticker.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/state/profiler_tool.h"

namespace zmeta::profiler {

class Profiler final : public lua::CrossingWatcher {
 public:
  explicit Profiler(lua::Environment& environment) : environment_(environment) {}

  // As those of ProfilerTool.
  void Start(lua_State* L, const char* file, double milliseconds);
  const char* Stop(lua_State* L);
  void PushFigures(lua_State* L);

  void Watch(PreparedCall& call) override;
  void WatchField(lua::FieldAccessor& field) override;
  void NoteEntry(lua_State* L, vm::Slot value) noexcept override;

 private:
  using RowId = Profile::RowId;

  struct Session {
    explicit Session(host::Host& host, const Owed& owed)
        : finder(profile, host), meter(host, owed) {}

    Profile profile;
    RowFinder finder;
    CSharpMeter meter;
    std::optional<ProfileFile> file;
    Ticker::Clock::time_point start;
    std::optional<Ticker> ticker;
    std::vector<lua_State*> threads;  // These two are scratch for a sample.
    std::vector<RowId> stack;
  };

  struct CallProbe {
    Profiler& profiler;
    host::Callee::Entry entry;  // The host's.
    uint64_t uses = 0;
    RowId row = 0;
  };
  struct FieldProbe : lua::FieldAccessor::Watch {
    Profiler* profiler = nullptr;
    RowId row = 0;
  };

  // A C# member that is running. These lie on the C stack, and no Lua error passes one.
  struct Crossing {
    const CallProbe* probe;
    vm::CallFrame frame;  // From which it was called.
    const Crossing* outer;
  };

  // How a sample's stack differs from Lua's at that moment.
  struct Moment {
    bool skips_innermost = false;
    RowId extra_innermost = RowFinder::kNoRow;
  };

  // These are in probes.cc.
  static bool CallThroughProbe(const host::Callee& callee, void** arguments, void* result);
  template <typename Access, auto kStep>
  static void AccessThroughProbe(Access access, FieldProbe* probe);
  void PassBoundary(RowId field = RowFinder::kNoRow);
  void HandleBoundary(RowId field) noexcept;
  uint64_t ReadMeterIfDue();
  void NoteFailure(RowId member) noexcept;
  void NoteOtherEntry(lua_State* L, vm::Slot value) noexcept;
  void FindEnteredRow(vm::Code code) noexcept;
  void RemoveProbes();

  // These are in lua_allocations.cc.
  static void* Reallocate(void* profiler, void* block, size_t old_size, size_t size);
  void* ReallocateSlowly(void* block, size_t old_size, size_t size);
  void WatchAllocator(lua_State* L);
  void UnwatchAllocator(lua_State* L);
  // Moves the bytes since the last call to `owed_lua_bytes_`, and sets when the next is.
  void SettleLuaBytes();

  // These are in samples.cc.
  static void OnHook(void* profiler, lua_State* L, lua_Debug* event);
  static void OnError(lua_State* L, lua::Environment& environment);
  void Sample(Moment moment, uint64_t csharp_bytes) noexcept;
  void ChargeMissedCSharpBytes(lua_State* L);
  void ListThreads();
  void ListStack(Moment moment);

  // `L` is null if the state is closing, and nothing of it is left.
  void Detach(lua_State* L);
  void Finish(lua_State* L);

  // The fields of the warm paths come first.
  int64_t lua_bytes_left_ = 0;
  lua_Alloc inner_allocator_ = nullptr;  // Null unless ours is among the state's allocators.
  void* inner_context_ = nullptr;
  lua_State* const* running_thread_ = nullptr;
  const Crossing* crossing_ = nullptr;
  uint32_t boundaries_left_ = 0;
  Owed owed_;
  const void* last_entered_ =
      nullptr;  // The code that C# last called, or null for any other value.
  RowId last_entered_row_ = Profile::kHeldTables;
  std::unique_ptr<Session> session_;

  lua::Environment& environment_;
  lua_State* main_thread_ = nullptr;  // It is still set while the state closes.
  int64_t lua_bytes_granted_ = 0;
  uint64_t owed_lua_bytes_ = 0;
  RowId failed_member_ = RowFinder::kNoRow;  // Its exception is on the way to Lua.
  std::minstd_rand random_;
  std::deque<CallProbe> call_probes_;
  std::unordered_map<lua::FieldAccessor*, FieldProbe> field_probes_;
  Report report_;
  bool was_ended_by_closing_ = false;  // Then the next Stop gives that report.
};

}  // namespace zmeta::profiler
