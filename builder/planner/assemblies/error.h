// The two ways in which planning goes wrong, and how it says so.
#pragma once

#include <functional>

#include "platform/error.h"

namespace zmeta::planner {

// The build cannot go on. The message names the file or member, and the cause.
class BuildError : public std::runtime_error {
 public:
  explicit BuildError(std::string_view start, const auto&... rest)
      : std::runtime_error(Concat(start, rest...)) {}
};

// One member or supertype cannot be planned. Whoever catches this records an Omission and goes on.
class Unbindable : public std::runtime_error {
 public:
  explicit Unbindable(std::string_view start, const auto&... rest)
      : std::runtime_error(Concat(start, rest...)) {}
};

class NotPublic : public Unbindable {
 public:
  explicit NotPublic(std::string_view type)
      : Unbindable("it uses ", type, ", which is not public") {}
};

// Something public that a plan lacks.
struct Omission {
  static Omission OfType(const std::string& full_name, const Unbindable& cause) {
    return {full_name.empty() ? "a type with no name" : full_name, cause.what()};
  }

  std::string subject;
  std::string reason;
};

using Warn = std::function<void(const std::string& message)>;

}  // namespace zmeta::planner
