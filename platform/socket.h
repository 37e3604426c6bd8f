// TCP on 127.0.0.1, for the debugger. Nothing here blocks, but for Wait.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace zmeta {

// No child process inherits one, and writing to a closed one raises no signal.
class Socket {
 public:
  // The port 0 takes any free one. It throws std::runtime_error with the system's reason.
  static std::unique_ptr<Socket> ListenOnLoopback(uint16_t port);

  explicit Socket(intptr_t handle) : handle_(handle) {}
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  uint16_t port() const;
  // Null if nobody is connecting.
  std::unique_ptr<Socket> Accept() const;
  // Returns once this listener has a connection to accept, `peer` has bytes or has been closed, or
  // the time is up. `peer` may be null.
  void Wait(const Socket* peer, int milliseconds) const;

  // Both give the count of bytes, which may be 0, or nothing once the connection has ended.
  std::optional<size_t> Read(std::span<char> buffer) const;
  std::optional<size_t> Write(std::string_view bytes) const;

 private:
  intptr_t handle_;
};

}  // namespace zmeta
