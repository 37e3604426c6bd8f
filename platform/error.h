// How the model and the runtime fail: by throwing a message that is joined from parts. Each entry
// from Lua or from the C API catches it.
#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace zmeta {

inline std::string_view TextOfPart(std::string_view part) { return part; }
template <typename Number>
std::enable_if_t<std::is_integral_v<Number>, std::string> TextOfPart(Number part) {
  return std::to_string(part);
}

// Hundreds of messages share this one copy.
[[gnu::noinline]] inline std::string JoinParts(std::initializer_list<std::string_view> parts) {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string text;
  text.reserve(size);
  for (const std::string_view part : parts) text += part;
  return text;
}

// Each length of a literal is a type of its own, which would get its own copy of the code below.
template <typename Part>
using PassedPart = std::conditional_t<std::is_array_v<Part>, const char*, const Part&>;

template <typename... Passed>
std::string ConcatPassed(Passed... parts) {
  return JoinParts({TextOfPart(parts)...});
}

template <typename... Passed>
[[noreturn, gnu::cold, gnu::noinline]] void FailWithPassed(Passed... parts) {
  throw std::runtime_error(ConcatPassed<Passed...>(parts...));
}

template <typename... Parts>
[[gnu::always_inline]] inline std::string Concat(const Parts&... parts) {
  return ConcatPassed<PassedPart<Parts>...>(parts...);
}

// "1 plan", "2 plans"
inline std::string CountOf(size_t count, std::string_view noun) {
  return Concat(count, " ", noun, count == 1 ? "" : "s");
}

template <typename... Parts>
[[noreturn, gnu::always_inline]] inline void Fail(const Parts&... parts) {
  FailWithPassed<PassedPart<Parts>...>(parts...);
}

}  // namespace zmeta
