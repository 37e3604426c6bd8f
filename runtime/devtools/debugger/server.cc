#include "runtime/devtools/debugger/server.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "platform/error.h"

namespace zmeta::debugger {
namespace {

// How long the thread may take to notice Stop, or room for what is still to be sent.
constexpr int kServerNapMilliseconds = 50;

void TurnAway(std::unique_ptr<Socket> socket) {
  Connection connection(std::move(socket));
  connection.Print("important", "Another debugger is attached to this game already.");
  connection.Notify("terminated");
  connection.Exchange();  // Closing with bytes unread could discard those two.
}

}  // namespace

Server& Server::Get() {
  static auto* const server = new Server;
  return *server;
}

int Server::Start(uint16_t port) {
  const std::lock_guard lock(switch_mutex_);
  if (is_listening()) {
    if (port != 0 && port != port_)
      Fail("the debugger is listening on port ", port_.load(), " already");
    return port_;
  }
  try {
    std::unique_ptr<Socket> listener = Socket::ListenOnLoopback(port);
    port_ = listener->port();
    thread_ = std::thread([this, socket = std::move(listener)] { Run(*socket); });
  } catch (const std::exception& error) {
    port_ = 0;
    Fail("the debugger cannot listen on port ", port, ": ", error.what());
  }
  roster_.Alert();
  return port_;
}

void Server::Stop() {
  const std::lock_guard lock(switch_mutex_);
  if (port_.exchange(0) != 0) thread_.join();
}

void Server::AwaitClient(double seconds) {
  constexpr double kForEver = 1e9;  // More would overflow the clock.
  if (!(seconds > 0)) return;
  const auto deadline =
      std::chrono::steady_clock::now() +
      std::chrono::milliseconds(static_cast<int64_t>(std::min(seconds, kForEver) * 1000));
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, deadline, [&] { return has_ready_client_ || !is_listening(); });
}

std::shared_ptr<Session> Server::session() const {
  const std::lock_guard lock(mutex_);
  return session_;
}

void Server::Run(const Socket& listener) {
  std::shared_ptr<Session> client;
  while (is_listening()) {
    listener.Wait(client ? client->connection().socket() : nullptr, kServerNapMilliseconds);
    try {
      if (client != nullptr) client->Serve();
      if (client != nullptr && client->has_ended()) client = nullptr;
      if (std::unique_ptr<Socket> socket = listener.Accept()) {
        // One that has connected and said nothing must not keep a debugger out.
        if (client != nullptr && client->is_initialized()) {
          TurnAway(std::move(socket));
        } else {
          client = std::make_shared<Session>(std::move(socket), roster_);
        }
      }
    } catch (const std::exception&) {
      if (client != nullptr) std::exchange(client, nullptr)->End();  // Memory has run out.
    }
    Publish(client);
  }
  if (client != nullptr) {
    client->connection().Notify("terminated");
    client->End();
  }
  Publish(nullptr);
  roster_.Alert();
}

void Server::Publish(const std::shared_ptr<Session>& client) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Session> known = client && client->is_initialized() ? client : nullptr;
  if (std::exchange(session_, known) != known) roster_.Alert();
  has_ready_client_ = known && known->is_ready();
  changed_.notify_all();
}

}  // namespace zmeta::debugger
