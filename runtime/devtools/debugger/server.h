// The process's one port, and the thread that serves it. That thread never enters the game's Lua
// or C#, so it outlasts states and domains, and a client stays attached as they come and go.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "runtime/devtools/debugger/session.h"

namespace zmeta::debugger {

// Any thread may use it.
class Server {
 public:
  // It is never destroyed, since a game may exit while the thread runs.
  static Server& Get();

  // Returns the port. If it is listening already, `port` must be that one or 0.
  int Start(uint16_t port);
  void Stop();
  // Until a client is ready, the server has stopped, or the time is up.
  void AwaitClient(double seconds);

  bool is_listening() const { return port_ != 0; }
  Roster& roster() { return roster_; }
  // Null unless a client has introduced itself.
  std::shared_ptr<Session> session() const;

 private:
  void Run(const Socket& listener);
  void Publish(const std::shared_ptr<Session>& client);

  Roster roster_;
  std::atomic<int> port_ = 0;

  std::mutex switch_mutex_;  // It is held while starting and stopping, and guards the thread.
  std::thread thread_;

  mutable std::mutex mutex_;  // It guards the rest.
  std::condition_variable changed_;
  std::shared_ptr<Session> session_;
  bool has_ready_client_ = false;
};

}  // namespace zmeta::debugger
