#include "runtime/devtools/debugger/connection.h"

#include <array>

namespace zmeta::debugger {
namespace {

constexpr size_t kMaxUnsentBytes = size_t{16} << 20;

Json ResponseTo(const Request& request, bool success) {
  return {{"type", "response"},
          {"request_seq", request.seq},
          {"command", request.command},
          {"success", success}};
}

}  // namespace

void Connection::Reply(const Request& request, Json body) {
  Json response = ResponseTo(request, true);
  response["body"] = std::move(body);
  Send(std::move(response));
}

void Connection::Refuse(const Request& request, const std::string& reason) {
  Json response = ResponseTo(request, false);
  response["message"] = reason;
  response["body"] = Json::object();
  Send(std::move(response));
}

void Connection::Notify(const char* event, Json body) {
  Send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void Connection::Print(const char* category, const std::string& line) {
  Notify("output", {{"category", category}, {"output", line + "\n"}});
}

bool Connection::Exchange() {
  const std::lock_guard lock(mutex_);
  Flush();
  std::array<char, 16 << 10> buffer;
  const std::optional<size_t> count = is_broken_ ? std::nullopt : socket_->Read(buffer);
  if (count) reader_.Add({buffer.data(), *count});
  return count.has_value();
}

void Connection::Close() {
  const std::lock_guard lock(mutex_);
  Flush();
  is_broken_ = true;
  socket_.reset();
  std::string().swap(unsent_);
}

void Connection::Send(Json message) {
  const std::lock_guard lock(mutex_);
  is_broken_ |= unsent_.size() > kMaxUnsentBytes;
  if (is_broken_) return;
  message["seq"] = ++last_seq_;
  unsent_ += Encode(message);
  Flush();
}

void Connection::Flush() {
  if (is_broken_ || unsent_.empty()) return;
  const std::optional<size_t> count = socket_->Write(unsent_);
  is_broken_ = !count;
  unsent_.erase(0, count.value_or(0));
}

}  // namespace zmeta::debugger
