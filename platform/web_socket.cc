// A page cannot listen, so no Socket ever exists.
#include "platform/socket.h"

#ifdef __EMSCRIPTEN__

#include <stdexcept>

namespace zmeta {

std::unique_ptr<Socket> Socket::ListenOnLoopback(uint16_t /*port*/) {
  throw std::runtime_error("a web page cannot open a port");
}

Socket::~Socket() { static_cast<void>(handle_); }
uint16_t Socket::port() const { return 0; }
std::unique_ptr<Socket> Socket::Accept() const { return nullptr; }
void Socket::Wait(const Socket* /*peer*/, int /*milliseconds*/) const {}
std::optional<size_t> Socket::Read(std::span<char> /*buffer*/) const { return std::nullopt; }
std::optional<size_t> Socket::Write(std::string_view /*bytes*/) const { return std::nullopt; }

}  // namespace zmeta

#endif
