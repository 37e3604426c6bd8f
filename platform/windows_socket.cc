// Winsock is loaded when the first socket is made, so that a game which has none never loads it.
#include "platform/socket.h"

#ifdef _WIN32

#include <algorithm>
#include <climits>

#include "platform/library.h"
#include "platform/windows_api.h"

// After <windows.h>, which may have included it.
#include <winsock.h>

#define ZMETA_WINSOCK(name) reinterpret_cast<decltype(&::name)>(Winsock().Find(#name))

namespace zmeta {
namespace {

const Library& Winsock() {
  static const Library library = Library::Load("ws2_32.dll");
  return library;
}

[[noreturn]] void FailWithSocketError() {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

std::unique_ptr<Socket> AdoptSocket(SOCKET handle) {
  if (handle == INVALID_SOCKET) return nullptr;
  SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
  u_long on = 1;
  ZMETA_WINSOCK(ioctlsocket)(handle, static_cast<long>(FIONBIO), &on);
  ZMETA_WINSOCK(setsockopt)
  (handle, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<char*>(&on), sizeof on);
  return std::make_unique<Socket>(static_cast<intptr_t>(handle));
}

std::optional<size_t> CountTransferred(int result) {
  if (result >= 0) return result;
  if (GetLastError() == WSAEWOULDBLOCK) return 0;
  return std::nullopt;
}

int TransferSize(size_t size) { return static_cast<int>(std::min<size_t>(size, INT_MAX)); }

}  // namespace

std::unique_ptr<Socket> Socket::ListenOnLoopback(uint16_t port) {
  WSADATA version;
  if (const int error = ZMETA_WINSOCK(WSAStartup)(MAKEWORD(2, 2), &version); error != 0) {
    throw std::system_error(error, std::system_category());
  }
  const SOCKET handle = ZMETA_WINSOCK(socket)(AF_INET, SOCK_STREAM, 0);
  std::unique_ptr<Socket> listener = AdoptSocket(handle);
  if (listener == nullptr) FailWithSocketError();
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = __builtin_bswap16(port);
  address.sin_addr.s_addr = __builtin_bswap32(INADDR_LOOPBACK);
  if (ZMETA_WINSOCK(bind)(handle, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      ZMETA_WINSOCK(listen)(handle, SOMAXCONN) != 0) {
    FailWithSocketError();
  }
  return listener;
}

Socket::~Socket() { ZMETA_WINSOCK(closesocket)(handle_); }

uint16_t Socket::port() const {
  sockaddr_in address{};
  int size = sizeof address;
  ZMETA_WINSOCK(getsockname)(handle_, reinterpret_cast<sockaddr*>(&address), &size);
  return __builtin_bswap16(address.sin_port);
}

std::unique_ptr<Socket> Socket::Accept() const {
  return AdoptSocket(ZMETA_WINSOCK(accept)(handle_, nullptr, nullptr));
}

void Socket::Wait(const Socket* peer, int milliseconds) const {
  fd_set watched{};
  watched.fd_array[watched.fd_count++] = handle_;
  if (peer != nullptr) watched.fd_array[watched.fd_count++] = peer->handle_;
  timeval timeout{milliseconds / 1000, milliseconds % 1000 * 1000};
  ZMETA_WINSOCK(select)(0, &watched, nullptr, nullptr, &timeout);
}

std::optional<size_t> Socket::Read(std::span<char> buffer) const {
  const int result = ZMETA_WINSOCK(recv)(handle_, buffer.data(), TransferSize(buffer.size()), 0);
  return result == 0 ? std::nullopt : CountTransferred(result);
}

std::optional<size_t> Socket::Write(std::string_view bytes) const {
  return CountTransferred(
      ZMETA_WINSOCK(send)(handle_, bytes.data(), TransferSize(bytes.size()), 0));
}

}  // namespace zmeta

#endif
