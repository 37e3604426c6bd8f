// Starting and stopping.
#include "runtime/devtools/profiler/profiler.h"

#include "runtime/devtools/errors/error_watchers.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/state/hooks.h"

namespace zmeta::profiler {
namespace {

constexpr lua::ProfilerTool kProfilerTool{
    [](lua_State* L, lua::Environment& environment, const char* file, double milliseconds) {
      environment.Get<Profiler>().Start(L, file, milliseconds);
    },
    [](lua_State* L, lua::Environment& environment) { return environment.Get<Profiler>().Stop(L); },
    [](lua_State* L, lua::Environment& environment) { environment.Get<Profiler>().PushFigures(L); },
};

[[maybe_unused]] const bool kIsProfilerLinked = (lua::profiler_tool = &kProfilerTool) != nullptr;

}  // namespace

void Profiler::Start(lua_State* L, const char* file, double milliseconds) {
  if (session_ != nullptr) Fail("the profiler is running already");
  if (environment_.main_thread == nullptr) Fail("the Lua state is closing");
  if (!(milliseconds >= 0.1 && milliseconds <= 1000)) {
    Fail("the interval must be from 0.1 to 1000 milliseconds");
  }
  auto session = std::make_unique<Session>(environment_.host, owed_);
  if (file != nullptr) session->file.emplace(file);
  session->finder.ReadModules(L);

  session_ = std::move(session);
  main_thread_ = environment_.main_thread;
  running_thread_ = vm::PlaceOfRunningThread(L);
  owed_.is_due = false;
  owed_.nanoseconds = 0;
  failed_member_ = RowFinder::kNoRow;
  last_entered_ = nullptr;
  last_entered_row_ = Profile::kHeldTables;
  try {
    Binder& binder = environment_.binder;
    binder.watcher = this;
    for (PreparedCall* call = binder.newest_call; call; call = call->earlier) Watch(*call);
    auto* field = environment_.Get<lua::FieldAccessor::Newest>().field;
    for (; field != nullptr; field = field->earlier()) WatchField(*field);
    environment_.Get<lua::HeldValues>().ownership().ForgetRoomyPlace();
    environment_.Get<lua::Hooks>().Set(
        L, lua::Hooks::kProfiler,
        {.function = OnHook, .context = this, .passive_mask = vm::kInterruptEvents});
    environment_.Get<devtools::ErrorWatchers>().Set(L, devtools::ErrorWatchers::kProfiler, OnError);
    boundaries_left_ = session_->meter.Read().boundaries;

    const std::chrono::duration<double, std::milli> interval(milliseconds);
    session_->start = Ticker::Clock::now();
    session_->ticker.emplace(main_thread_, lua_gethook(L),
                             std::chrono::duration_cast<Ticker::Clock::duration>(interval), owed_);
    WatchAllocator(L);
  } catch (const std::exception&) {
    Detach(L);
    session_.reset();
    throw;
  }
}

void Profiler::Detach(lua_State* L) {
  session_->ticker.reset();
  RemoveProbes();
  if (L == nullptr) return;
  UnwatchAllocator(L);
  environment_.Get<lua::Hooks>().Set(L, lua::Hooks::kProfiler, {});
  environment_.Get<devtools::ErrorWatchers>().Set(L, devtools::ErrorWatchers::kProfiler, nullptr);
}

void Profiler::Finish(lua_State* L) {
  Profile& profile = session_->profile;
  profile.elapsed_nanoseconds =
      std::chrono::nanoseconds(Ticker::Clock::now() - session_->start).count();
  SettleLuaBytes();
  Detach(L);
  ChargeMissedCSharpBytes(L);
  const std::unique_ptr<Session> session = std::move(session_);
  if (L != nullptr) session->finder.ReadModules(L);
  report_ = Report(profile);
  if (session->file) session->file->Write(profile);
  was_ended_by_closing_ = L == nullptr;
}

const char* Profiler::Stop(lua_State* L) {
  if (std::exchange(was_ended_by_closing_, false)) return report_.text().c_str();
  if (session_ == nullptr) Fail("the profiler is not running");
  if (L == nullptr) Fail("the Lua state is closing");
  if (owed_.is_due) Sample({}, 0);
  Finish(L);
  return report_.text().c_str();
}

void Profiler::PushFigures(lua_State* L) { report_.Push(L); }

}  // namespace zmeta::profiler
