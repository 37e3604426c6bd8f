#include "platform/socket.h"

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace zmeta {
namespace {

void EnableSocketOption(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

// Apple's systems have an option of the socket in place of this flag.
#ifdef SO_NOSIGPIPE
constexpr int kSendWithoutSignal = 0;
#else
constexpr int kSendWithoutSignal = MSG_NOSIGNAL;
#endif

std::unique_ptr<Socket> AdoptSocket(int descriptor) {
  if (descriptor < 0) return nullptr;
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  EnableSocketOption(descriptor, IPPROTO_TCP, TCP_NODELAY);
#ifdef SO_NOSIGPIPE
  EnableSocketOption(descriptor, SOL_SOCKET, SO_NOSIGPIPE);
#endif
  return std::make_unique<Socket>(descriptor);
}

std::optional<size_t> CountTransferred(ssize_t result) {
  if (result >= 0) return result;
  if (errno == EAGAIN || errno == EINTR) return 0;
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Socket> Socket::ListenOnLoopback(uint16_t port) {
  const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
  std::unique_ptr<Socket> listener = AdoptSocket(descriptor);
  if (listener == nullptr) throw std::system_error(errno, std::generic_category());
  // Without it, a game that is started again finds the port taken for a minute.
  EnableSocketOption(descriptor, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (::bind(descriptor, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      listen(descriptor, SOMAXCONN) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return listener;
}

Socket::~Socket() { close(static_cast<int>(handle_)); }

uint16_t Socket::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(static_cast<int>(handle_), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

std::unique_ptr<Socket> Socket::Accept() const {
  return AdoptSocket(accept(static_cast<int>(handle_), nullptr, nullptr));
}

void Socket::Wait(const Socket* peer, int milliseconds) const {
  std::array<pollfd, 2> watched{{{static_cast<int>(handle_), POLLIN, 0},
                                 {peer ? static_cast<int>(peer->handle_) : -1, POLLIN, 0}}};
  poll(watched.data(), watched.size(), milliseconds);
}

std::optional<size_t> Socket::Read(std::span<char> buffer) const {
  const ssize_t result = recv(static_cast<int>(handle_), buffer.data(), buffer.size(), 0);
  return result == 0 ? std::nullopt : CountTransferred(result);
}

std::optional<size_t> Socket::Write(std::string_view bytes) const {
  return CountTransferred(
      send(static_cast<int>(handle_), bytes.data(), bytes.size(), kSendWithoutSignal));
}

}  // namespace zmeta

#endif
