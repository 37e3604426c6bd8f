// The Debug Adapter Protocol's messages: a header with the length, a blank line, and then JSON.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace zmeta::debugger {

using Json = nlohmann::json;

struct Request {
  bool operator==(const Request& other) const = default;

  int64_t seq = 0;
  std::string command;
  Json arguments;  // An object.
};

// It takes only what a debugger sends. Above all it refuses HTTP, since any web page can post to a
// port of this machine, and an evaluation can do all that a script can.
class RequestReader {
 public:
  static constexpr size_t kMaxHeaderSize = 256;
  static constexpr size_t kMaxContentSize = size_t{1} << 20;
  static constexpr int kMaxDepth = 32;

  void Add(std::string_view bytes);
  // Nothing until a whole request has come. It throws if the bytes are no request, and the reader
  // is then of no more use.
  std::optional<Request> Next();

 private:
  std::string bytes_;
  size_t used_ = 0;
};

// Bytes that are not UTF-8 become U+FFFD.
std::string Encode(const Json& message);

// A member of an object. If it is absent or null, it is 0 or empty. Each throws if it has
// another type, or if `object` is none.
int IntegerIn(const Json& object, const char* name);
const std::string& TextIn(const Json& object, const char* name);
const Json& ListIn(const Json& object, const char* name);
const Json& ObjectIn(const Json& object, const char* name);

}  // namespace zmeta::debugger
