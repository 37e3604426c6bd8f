#include "runtime/devtools/debugger/debuggee.h"

#include "runtime/devtools/errors/error_watchers.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/limits.h"
#include "runtime/lua/vm/aborting.h"
#include "runtime/lua/vm/collector.h"
#include "runtime/lua/vm/thread_hook.h"

namespace zmeta::debugger {
namespace {

constexpr int kInstructionsBetweenPolls = 1000;
// A game that runs no line of Lua for this long is paused in its Tick.
constexpr std::chrono::milliseconds kPatienceForPause(250);
// A game may name each chunk by its text.
constexpr size_t kMaxRememberedChunks = 4096;

bool IsInChunk(lua_State* L, std::string_view prefix) {
  const auto function = lua::vm::SourceSpan::OfRunning(L);
  return function && function->chunk.starts_with(prefix);
}

}  // namespace

Debuggee::Debuggee(lua::Environment& environment)
    : environment_(environment), hooks_(environment.Get<lua::Hooks>()), inspector_(environment) {}

void Debuggee::Attend(lua_State* L) {
  if (Inspector::IsRunning()) return;
  if (!has_joined_ && server_.is_listening() && !lua::vm::IsFinalizing(L)) Join(L);
  RunOnIfItThrows([&] { ReadNews(L); });
}

void Debuggee::Tick(lua_State* L) {
  Attend(L);
  if (id_ == 0 || Inspector::IsRunning()) return;
  RunOnIfItThrows([&] {
    has_ticked_ = true;
    is_unwinding_ = false;
    if (pause_asked_ && Clock::now() - *pause_asked_ > kPatienceForPause) Stop(L, "pause");
    ChooseEvents(L);
  });
}

// This one may raise. The finalizer runs as the state closes.
void Debuggee::Join(lua_State* L) {
  inspector_.Install(L);
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua::SetClosure<Leave>(L, "__gc", *this);
  lua_pushvalue(L, -2);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &id_);
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
  id_ = server_.roster().Add();
  has_joined_ = true;
}

int Debuggee::Leave(lua_State* L, Debuggee& self) {
  self.environment_.Get<devtools::ErrorWatchers>().Set(L, devtools::ErrorWatchers::kDebugger,
                                                       nullptr);
  self.server_.roster().Remove(self.id_);
  if (const auto session = self.server_.session()) session->NoteExit(self.id_);
  self.id_ = 0;
  return 0;
}

// Only a lack of memory should throw. The script then runs on, and the news is read again.
template <typename Body>
void Debuggee::RunOnIfItThrows(Body body) noexcept {
  try {
    body();
  } catch (const std::exception&) {
    stepping_.Cancel();
    news_ = 0;
  }
}

void Debuggee::ReadNews(lua_State* L) {
  const uint32_t news = server_.roster().news();
  if (id_ == 0 || std::exchange(news_, news) == news) return;
  if (std::shared_ptr<Session> session = server_.session(); session != session_) {
    stepping_.Cancel();
    inspector_.Forget();
    session_ = std::move(session);
    if (session_ != nullptr) {
      session_->connection().Notify("thread", {{"reason", "started"}, {"threadId", id_}});
    }
  }
  if (auto settings = session_ ? session_->settings() : nullptr; settings != settings_) {
    breakpoints_by_chunk_.clear();
    settings_ = std::move(settings);
  }
  if (session_ == nullptr || !session_->WantsPause(id_)) {
    pause_asked_.reset();
  } else if (!pause_asked_) {
    pause_asked_ = Clock::now();
  }
  ChooseEvents(L);
  while (const std::optional<Request> request =
             session_ ? session_->TakeRequest(id_) : std::nullopt) {
    Answer(L, *request);
  }
}

void Debuggee::ChooseEvents(lua_State* L) {
  int events = 0;
  // A state that is ticked learns of a client then, and until then runs at full speed.
  if (session_ != nullptr || (server_.is_listening() && !has_ticked_)) events = LUA_MASKCOUNT;
  if (session_ != nullptr) {
    const bool is_stepping = stepping_.is_under_way();
    if (is_stepping || !settings_->lines.empty()) events |= LUA_MASKCALL | LUA_MASKRET;
    if (is_stepping || pause_asked_ || is_unwinding_) events |= LUA_MASKLINE;
  }
  if (std::exchange(events_, events) != events) {
    const lua::Hooks::Listener listener{OnHook, this, events, kInstructionsBetweenPolls,
                                        LUA_MASKLINE};
    hooks_.Set(L, lua::Hooks::kDebugger, events != 0 ? listener : lua::Hooks::Listener());
  }
  environment_.Get<devtools::ErrorWatchers>().Set(L, devtools::ErrorWatchers::kDebugger,
                                                  session_ ? OnError : nullptr);
  // Any other thread runs again only after a call or a return.
  if (events != 0) WatchLinesIfNeeded(L, lua::vm::SourceSpan::OfRunning(L));
}

void Debuggee::WatchLinesIfNeeded(lua_State* L,
                                  const std::optional<lua::vm::SourceSpan>& function) {
  if (!function) return;
  const int wanted = BreakpointsIn(*function) != nullptr ? LUA_MASKLINE : 0;
  if (lua::vm::OwnEventsOf(L) != wanted) hooks_.SetForThread(L, wanted);
}

const BreakpointsByLine* Debuggee::BreakpointsIn(const lua::vm::SourceSpan& function) {
  if (settings_ == nullptr) return nullptr;
  // Most functions are ruled out by their lines alone, with no look at the chunk's name.
  const auto line = settings_->lines.lower_bound(function.first_line);
  if (line == settings_->lines.end() || *line > function.last_line) return nullptr;
  auto known = breakpoints_by_chunk_.find(function.chunk);
  if (known == breakpoints_by_chunk_.end()) {
    if (breakpoints_by_chunk_.size() == kMaxRememberedChunks) breakpoints_by_chunk_.clear();
    const auto file = settings_->breakpoints.find(settings_->sources.Find(function.chunk));
    const bool has_some = file != settings_->breakpoints.end();
    known = breakpoints_by_chunk_.emplace(function.chunk, has_some ? &file->second : nullptr).first;
  }
  const BreakpointsByLine* in_file = known->second;
  if (in_file == nullptr) return nullptr;
  const auto first = in_file->lower_bound(function.first_line);
  return first != in_file->end() && first->first <= function.last_line ? in_file : nullptr;
}

void Debuggee::OnHook(void* context, lua_State* L, lua_Debug* event) {
  Debuggee& self = *static_cast<Debuggee*>(context);
  if (!Inspector::IsRunning()) {
    self.RunOnIfItThrows([&] { self.OnEvent(L, *event); });
  } else if ((event->event == LUA_HOOKCOUNT || event->event == LUA_HOOKLINE) &&
             Inspector::IsOverdue()) {
    // Raising at each further line gets the error past any `pcall`.
    self.hooks_.SetForThread(L, LUA_MASKLINE);
    // A reload must either finish its merge or undo what the module's top level has done.
    if (IsInChunk(L, "=zmeta.reload")) return;
    lua::vm::Abort(L, "the debugger has ended this evaluation, which took too long");
  }
}

void Debuggee::OnEvent(lua_State* L, const lua_Debug& event) {
  using lua::vm::SourceSpan;
  if (id_ == 0) return;
  switch (event.event) {
    case LUA_HOOKCALL:
      stepping_.NoteCall(L);
      WatchLinesIfNeeded(L, SourceSpan::OfRunning(L));
      break;
    case LUA_HOOKTAILCALL:
      stepping_.NoteLeaving(L, /*is_return=*/false);
      WatchLinesIfNeeded(L, SourceSpan::OfRunning(L));
      break;
    case LUA_HOOKRET:
      stepping_.NoteLeaving(L, /*is_return=*/true);
      WatchLinesIfNeeded(L, SourceSpan::OfCaller(L));
      break;
    case LUA_HOOKLINE:
      OnLine(L, event.currentline);
      break;
    default:
      ReadNews(L);
  }
}

void Debuggee::OnLine(lua_State* L, int line) {
  if (IsInChunk(L, "=zmeta.")) return;  // The client has no source for our own Lua.
  ReadNews(L);  // The breakpoint may have been removed, or the client may have gone.
  if (std::exchange(is_unwinding_, false)) ChooseEvents(L);
  if (session_ == nullptr) return;
  if (const BreakpointsByLine* breakpoints = BreakpointsIn(*lua::vm::SourceSpan::OfRunning(L))) {
    const auto found = breakpoints->find(line);
    if (found != breakpoints->end() && StopsAt(L, found->second)) {
      return Stop(L, "breakpoint", {{"hitBreakpointIds", Json::array({found->second.id})}});
    }
  }
  if (pause_asked_) return Stop(L, "pause");
  if (stepping_.EndsAtLine(L)) Stop(L, "step");
}

// A condition that fails stops the script, so that the user sees the mistake.
bool Debuggee::StopsAt(lua_State* L, const Breakpoint& breakpoint) {
  const auto ask = [&](const char* command, const std::string& expression) {
    return inspector_.Ask(L, *session_, command, {{"expression", expression}});
  };
  try {
    if (!breakpoint.condition.empty() && ask("test", breakpoint.condition) != true) return false;
    if (breakpoint.log_message.empty()) return true;
    session_->connection().Print("console",
                                 ask("interpolate", breakpoint.log_message).get<std::string>());
    return false;
  } catch (const std::runtime_error& error) {
    session_->connection().Print("stderr", Concat("The breakpoint has failed: ", error.what()));
    return true;
  }
}

void Debuggee::OnError(lua_State* L, lua::Environment& environment) {
  if (Inspector::IsRunning()) return;
  Debuggee& self = environment.Get<Debuggee>();
  self.RunOnIfItThrows([&] {
    self.ReadNews(L);
    if (self.session_ == nullptr || self.is_unwinding_) return;
    const bool stops = self.settings_->stops_at_all_errors ||
                       (self.settings_->stops_at_uncaught_errors && !lua::vm::IsUnderPcall(L));
    if (!stops || lua::vm::CountLuaFrames(L, 1) == 0) return;
    self.is_unwinding_ = true;
    self.Stop(L, "exception", {{"text", self.inspector_.NoteError(L, *self.session_)}});
  });
}

void Debuggee::Stop(lua_State* L, const char* reason, Json details) {
  stepping_.Cancel();
  details.update({{"reason", reason}, {"threadId", id_}, {"allThreadsStopped", true}});
  // A sandbox's clock stands still. Its other limits hold for what the user evaluates.
  auto excuse_time = [&, since = Clock::now()]() mutable {
    const Clock::time_point now = Clock::now();
    if (environment_.limits != nullptr)
      environment_.limits->Excuse(now - std::exchange(since, now));
  };
  session_->BeginStop(id_);
  std::optional<Request> request;
  RunOnIfItThrows([&] {
    session_->connection().Notify("stopped", std::move(details));
    while ((request = session_->AwaitRequest()) && !Resumes(L, *request)) {
      excuse_time();
      Answer(L, *request);
    }
  });
  inspector_.Forget();
  excuse_time();
  session_->EndStop(request);
  ReadNews(L);
}

bool Debuggee::Resumes(lua_State* L, const Request& request) {
  if (request.command == "stepIn") {
    stepping_.BeginIn();
  } else if (request.command == "next" || request.command == "stepOut") {
    inspector_.KeepAlive(L);
    request.command == "next" ? stepping_.BeginOver(L) : stepping_.BeginOut(L);
  }
  return stepping_.is_under_way() || request.command == "continue";
}

void Debuggee::Answer(lua_State* L, const Request& request) {
  Connection& connection = session_->connection();
  try {
    Json arguments = request.arguments;
    arguments["stateId"] = id_;
    Json body = inspector_.Ask(L, *session_, request.command.c_str(), arguments);
    if (request.command == "threads") {
      const Json states = server_.roster().Threads();
      body["threads"].insert(body["threads"].begin(), states.begin(), states.end());
    }
    connection.Reply(request, std::move(body));
  } catch (const std::runtime_error& error) {
    connection.Refuse(request, error.what());
  }
}

}  // namespace zmeta::debugger
