// The messages to and from one client. Sending never waits, so a client cannot hold the game up.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "platform/socket.h"
#include "runtime/devtools/debugger/protocol.h"

namespace zmeta::debugger {

class Connection {
 public:
  explicit Connection(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {}

  // Any thread may call these. Once the connection has ended, they do nothing.
  void Reply(const Request& request, Json body = Json::object());
  void Refuse(const Request& request, const std::string& reason);
  void Notify(const char* event, Json body = Json::object());
  // A line for the client's console.
  void Print(const char* category, const std::string& line);

  // The rest is for the server's thread.

  const Socket* socket() const { return socket_.get(); }
  // Sends what is waiting, and reads what has come. False if the client has gone, or has left too
  // much unread.
  bool Exchange();
  // As RequestReader::Next.
  std::optional<Request> NextRequest() { return reader_.Next(); }
  void Close();

 private:
  void Send(Json message);
  void Flush();

  RequestReader reader_;

  std::mutex mutex_;  // It guards the rest.
  std::unique_ptr<Socket> socket_;
  std::string unsent_;
  int64_t last_seq_ = 0;
  bool is_broken_ = false;
};

}  // namespace zmeta::debugger
