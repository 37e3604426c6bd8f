#include "runtime/devtools/debugger/session.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "platform/error.h"

namespace zmeta::debugger {
namespace {

constexpr size_t kMaxWaitingRequests = 256;

bool IsAmong(const Request& request, std::initializer_list<std::string_view> commands) {
  return std::find(commands.begin(), commands.end(), request.command) != commands.end();
}

}  // namespace

void Session::Serve() {
  try {
    if (!connection_.Exchange()) return End();
    while (!has_ended_) {
      const std::optional<Request> request = connection_.NextRequest();
      if (!request) return;
      try {
        Handle(*request);
      } catch (const std::exception& error) {
        connection_.Refuse(*request, error.what());
      }
    }
  } catch (const std::exception& error) {
    connection_.Print("important", Concat("zmeta has ended the session: ", error.what()));
    End();
  }
}

void Session::End() {
  connection_.Close();
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  changed_.notify_all();
}

void Session::Handle(const Request& request) {
  if (request.command == "initialize") return Initialize(request);
  if (!is_initialized_) Fail("the first request must be 'initialize'");
  if (request.command == "disconnect") {
    connection_.Reply(request);
    End();
  } else if (request.command == "configurationDone") {
    is_configured_ = true;
    connection_.Reply(request);
  } else if (IsAmong(request, {"attach", "setBreakpoints", "setExceptionBreakpoints"})) {
    Configure(request);
  } else if (request.command == "pause") {
    Pause(request);
  } else if (IsAmong(request, {"threads", "stackTrace", "scopes", "variables", "setVariable",
                               "evaluate", "source", "continue", "next", "stepIn", "stepOut"})) {
    LeaveForState(request);
  } else if (request.command == "launch") {
    Fail("zmeta starts no program. Start the game with its debugger on, and attach");
  } else {
    Fail("zmeta's debugger has no request '", request.command, "'");
  }
}

void Session::Initialize(const Request& request) {
  const std::string& path_format = TextIn(request.arguments, "pathFormat");
  if (request.arguments.value("linesStartAt1", Json(true)) != true || path_format == "uri") {
    Fail("zmeta's debugger needs lines that start at 1, and paths in place of URIs");
  }
  is_initialized_ = true;
  connection_.Reply(request, {{"supportsConfigurationDoneRequest", true},
                              {"supportsConditionalBreakpoints", true},
                              {"supportsLogPoints", true},
                              {"supportsSetVariable", true},
                              {"exceptionBreakpointFilters", Settings::ExceptionFilters()}});
  connection_.Notify("initialized");
}

void Session::Configure(const Request& request) {
  Settings changed = *settings();
  Json body = Json::object();
  if (request.command == "attach") {
    changed.Attach(request.arguments);
    is_attached_ = true;
  } else if (request.command == "setBreakpoints") {
    body["breakpoints"] = changed.SetBreakpoints(request.arguments);
  } else {
    changed.SetExceptionBreakpoints(request.arguments);
  }
  for (const std::string& warning : std::exchange(changed.warnings, {})) {
    connection_.Print("console", warning);
  }
  const std::lock_guard lock(mutex_);
  settings_ = std::make_shared<Settings>(std::move(changed));
  roster_.Alert();
  connection_.Reply(request, std::move(body));
}

void Session::Pause(const Request& request) {
  const int state = IntegerIn(request.arguments, "threadId");
  const std::lock_guard lock(mutex_);
  if (stopped_ == 0) pausing_ = roster_.Has(state) ? state : 0;
  roster_.Alert();
  connection_.Reply(request);
}

void Session::LeaveForState(const Request& request) {
  const std::lock_guard lock(mutex_);
  if (stopped_ == 0) {
    if (request.command == "threads") {
      return connection_.Reply(request, {{"threads", roster_.Threads()}});
    }
    if (!IsAmong(request, {"evaluate", "variables", "setVariable"})) Fail("Lua is not stopped");
    if (Addressee() == 0) Fail("no Lua state is open");
  }
  if (requests_.size() >= kMaxWaitingRequests) Fail("too many requests are waiting for Lua");
  requests_.push_back(request);
  roster_.Alert();
  changed_.notify_all();
}

int Session::Addressee() const {
  if (stopped_ != 0) return stopped_;
  return roster_.Has(last_stopped_) ? last_stopped_ : roster_.Oldest();
}

std::shared_ptr<const Settings> Session::settings() const {
  const std::lock_guard lock(mutex_);
  return settings_;
}

bool Session::WantsPause(int state) const {
  const std::lock_guard lock(mutex_);
  return pausing_ == state || pausing_ == 0;
}

std::optional<Request> Session::TakeRequest(int state) {
  const std::lock_guard lock(mutex_);
  if (has_ended_ || requests_.empty() || Addressee() != state) return std::nullopt;
  Request request = std::move(requests_.front());
  requests_.pop_front();
  return request;
}

void Session::BeginStop(int state) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return has_ended_ || stopped_ == 0; });
  stopped_ = last_stopped_ = state;
  pausing_.reset();
  roster_.Alert();
}

std::optional<Request> Session::AwaitRequest() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return has_ended_ || !requests_.empty(); });
  const int state = stopped_;
  lock.unlock();
  return TakeRequest(state);
}

void Session::EndStop(const std::optional<Request>& request) {
  const std::lock_guard lock(mutex_);
  stopped_ = 0;
  roster_.Alert();
  changed_.notify_all();
  if (request) connection_.Reply(*request, {{"allThreadsContinued", true}});
}

void Session::NoteExit(int state) {
  connection_.Notify("thread", {{"reason", "exited"}, {"threadId", state}});
  const std::lock_guard lock(mutex_);
  if (pausing_ == state) pausing_ = 0;
  for (; Addressee() == 0 && !requests_.empty(); requests_.pop_front()) {
    connection_.Refuse(requests_.front(), "the Lua state has been closed");
  }
  roster_.Alert();
}

}  // namespace zmeta::debugger
