// A C# exception on its way through C++, as a failure that remembers the exception.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "runtime/host/host.h"

namespace zmeta::host {

// The root is freed with the last copy.
using SharedRoot = std::shared_ptr<const Root>;

template <typename Free>
SharedRoot ShareRoot(Root root, Free free) {
  return {new Root(root), [free](const Root* owned) {
            free(*owned);
            delete owned;
          }};
}

// The result must not outlive the host.
inline SharedRoot ShareObject(Host& host, Handle object) {
  return ShareRoot(host.NewRoot(object, RootKind::kPinned),
                   [&host](Root root) { host.FreeRoot(root); });
}

// What a failure's text cannot carry.
struct Thrown {
  SharedRoot exception;
  // If the exception is a Lua error whose value is no string, the id that holds that. Otherwise 0.
  uint64_t raised_value = 0;
};

class ManagedError : public std::runtime_error {
 public:
  ManagedError(const std::string& message, Thrown thrown)
      : std::runtime_error(message), thrown_(std::move(thrown)) {}

  const Thrown& thrown() const { return thrown_; }

 private:
  Thrown thrown_;
};

}  // namespace zmeta::host
