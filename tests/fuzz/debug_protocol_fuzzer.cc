// Gives any bytes to the reader of the debugger's protocol. It must find the same requests however
// the bytes arrive, and must read each of them back from what the debugger would send.
#include <vector>

#include "runtime/devtools/debugger/protocol.h"
#include "tests/fuzz/scratch.h"

namespace zmeta::debugger {
namespace {

struct Reading {
  bool operator==(const Reading& other) const = default;

  std::vector<Request> requests;
  bool is_refused = false;
};

// Any other exception than the reader's own is a finding.
Reading Read(std::string_view bytes, size_t piece_size) {
  Reading reading;
  RequestReader reader;
  try {
    for (size_t start = 0; start < bytes.size(); start += piece_size) {
      reader.Add(bytes.substr(start, piece_size));
      while (std::optional<Request> request = reader.Next()) reading.requests.push_back(*request);
    }
  } catch (const std::runtime_error&) {
    reading.is_refused = true;
  }
  return reading;
}

void ReadEachArgumentAsEachType(const Json& arguments) {
  const auto attempt = [&](auto read) {
    for (const auto& member : arguments.items()) {
      try {
        read(arguments, member.key().c_str());
      } catch (const std::runtime_error&) {
        continue;
      }
    }
  };
  attempt(IntegerIn);
  attempt(TextIn);
  attempt(ListIn);
  attempt(ObjectIn);
}

void Check(std::string_view bytes) {
  const Reading whole = Read(bytes, bytes.size());
  if (Read(bytes, 1 + bytes.size() % 7) != whole) fuzz::ReportFinding("the pieces read otherwise");
  for (const Request& request : whole.requests) {
    ReadEachArgumentAsEachType(request.arguments);
    const std::string sent = Encode({{"type", "request"},
                                     {"seq", request.seq},
                                     {"command", request.command},
                                     {"arguments", request.arguments}});
    if (Read(sent, sent.size()) != Reading{{request}})
      fuzz::ReportFinding("not read back: " + sent);
  }
}

}  // namespace
}  // namespace zmeta::debugger

// Few changes would leave a header true, so the bytes are also tried as content under a true one.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const std::string framed = "Content-Length: " + std::to_string(size) + "\r\n\r\n" + bytes;
  zmeta::debugger::Check(bytes);
  zmeta::debugger::Check(framed + framed);
  return 0;
}
