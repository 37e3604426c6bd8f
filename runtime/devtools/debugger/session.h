// One client's session. The server's thread answers the requests that need no Lua, and leaves the
// others here for a state's own thread. One state is stopped at a time.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "runtime/devtools/debugger/connection.h"
#include "runtime/devtools/debugger/roster.h"
#include "runtime/devtools/debugger/settings.h"

namespace zmeta::debugger {

class Session {
 public:
  Session(std::unique_ptr<Socket> socket, Roster& roster)
      : connection_(std::move(socket)), roster_(roster) {}

  Connection& connection() { return connection_; }
  bool has_ended() const { return has_ended_; }

  // For the server's thread.

  // Handles what the client has sent. It ends the session if that is nonsense.
  void Serve();
  // Lets a stopped state run on.
  void End();
  bool is_initialized() const { return is_initialized_; }
  // Whether the client has attached, and has set its first breakpoints.
  bool is_ready() const { return is_attached_ && is_configured_; }

  // For a state's thread. `state` is its id in the Roster.

  std::shared_ptr<const Settings> settings() const;
  bool WantsPause(int state) const;
  // A request for a state that is running.
  std::optional<Request> TakeRequest(int state);

  // Waits until no other state is stopped.
  void BeginStop(int state);
  // Nothing once the session has ended.
  std::optional<Request> AwaitRequest();
  // Also answers the request that has ended the stop, before any other state can stop.
  void EndStop(const std::optional<Request>& request);

  // For a state that has just left the Roster.
  void NoteExit(int state);

 private:
  void Handle(const Request& request);
  void Initialize(const Request& request);
  void Configure(const Request& request);
  void Pause(const Request& request);
  void LeaveForState(const Request& request);
  // The state that takes requests, or 0. The lock must be held.
  int Addressee() const;

  Connection connection_;
  Roster& roster_;
  std::atomic<bool> has_ended_ = false;
  bool is_initialized_ = false;
  bool is_attached_ = false;
  bool is_configured_ = false;

  mutable std::mutex mutex_;  // It guards the rest.
  std::condition_variable changed_;
  std::shared_ptr<const Settings> settings_ = std::make_shared<Settings>();
  std::deque<Request> requests_;
  int stopped_ = 0;
  int last_stopped_ = 0;
  std::optional<int> pausing_;  // A state, or 0 for any.
};

}  // namespace zmeta::debugger
