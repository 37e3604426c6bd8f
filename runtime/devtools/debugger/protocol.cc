#include "runtime/devtools/debugger/protocol.h"

#include <charconv>
#include <climits>

#include "platform/error.h"
#include "platform/text.h"

namespace zmeta::debugger {
namespace {

constexpr std::string_view kLengthField = "Content-Length:";
constexpr std::string_view kEndOfHeader = "\r\n\r\n";

// The length is the one field that the protocol has.
size_t ParseContentLength(std::string_view header) {
  const std::string_view digits = Trimmed(header.substr(kLengthField.size()));
  const char* end = digits.data() + digits.size();
  size_t length = 0;
  const auto [rest, error] = std::from_chars(digits.data(), end, length);
  if (error != std::errc() || rest != end || length > RequestReader::kMaxContentSize) {
    Fail("the Content-Length must be a number up to ", RequestReader::kMaxContentSize);
  }
  return length;
}

Request ParseRequest(std::string_view content) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > RequestReader::kMaxDepth) Fail("the JSON nests too deeply");
    return true;
  };
  const Json message = Json::parse(content, limit_depth, /*allow_exceptions=*/false);
  if (message.is_discarded()) Fail("the content is not JSON");
  if (TextIn(message, "type") != "request") Fail("the message is no request");
  return {IntegerIn(message, "seq"), TextIn(message, "command"), ObjectIn(message, "arguments")};
}

const Json& MemberOfType(const Json& object, const char* name, const Json& absent) {
  if (!object.is_object()) Fail("expected an object with '", name, "', got ", object.type_name());
  const auto member = object.find(name);
  if (member == object.end() || member->is_null()) return absent;
  if (member->type() != absent.type() && !(member->is_number() && absent.is_number())) {
    Fail("'", name, "': expected ", absent.type_name(), ", got ", member->type_name());
  }
  return *member;
}

// These are never destroyed, since the server's thread may outlast the process's static objects.
template <Json::value_t kType>
const Json& EmptyJson() {
  static const Json* const empty = new Json(kType);
  return *empty;
}

}  // namespace

void RequestReader::Add(std::string_view bytes) {
  bytes_.erase(0, used_).append(bytes);
  used_ = 0;
}

std::optional<Request> RequestReader::Next() {
  const std::string_view rest = std::string_view(bytes_).substr(used_);
  if (!kLengthField.starts_with(rest.substr(0, kLengthField.size()))) {
    Fail("a message must start with ", kLengthField);
  }
  const size_t header_size = rest.substr(0, kMaxHeaderSize).find(kEndOfHeader);
  if (header_size == std::string_view::npos) {
    if (rest.size() >= kMaxHeaderSize) Fail("the header has no end");
    return std::nullopt;
  }
  const size_t length = ParseContentLength(rest.substr(0, header_size));
  const size_t start = header_size + kEndOfHeader.size();
  if (rest.size() - start < length) return std::nullopt;
  used_ += start + length;
  return ParseRequest(rest.substr(start, length));
}

std::string Encode(const Json& message) {
  const std::string content = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  return Concat(kLengthField, " ", content.size(), kEndOfHeader, content);
}

int IntegerIn(const Json& object, const char* name) {
  const Json& number = MemberOfType(object, name, EmptyJson<Json::value_t::number_integer>());
  const auto value = number.get<double>();
  if (number.is_number_float() || value < 0 || value > INT_MAX) {
    Fail("'", name, "': expected an integer from 0 to ", INT_MAX);
  }
  return static_cast<int>(value);
}

const std::string& TextIn(const Json& object, const char* name) {
  return MemberOfType(object, name, EmptyJson<Json::value_t::string>())
      .get_ref<const std::string&>();
}

const Json& ListIn(const Json& object, const char* name) {
  return MemberOfType(object, name, EmptyJson<Json::value_t::array>());
}

const Json& ObjectIn(const Json& object, const char* name) {
  return MemberOfType(object, name, EmptyJson<Json::value_t::object>());
}

}  // namespace zmeta::debugger
