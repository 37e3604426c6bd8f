#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string_view>

namespace zmeta::host {

// Whether `body` throws a std::runtime_error whose message contains `part`.
template <typename Body>
testing::AssertionResult FailsWith(std::string_view part, Body body) {
  try {
    body();
  } catch (const std::runtime_error& error) {
    const bool found = std::string_view(error.what()).find(part) != std::string_view::npos;
    return testing::AssertionResult(found) << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "it did not fail";
}

}  // namespace zmeta::host
