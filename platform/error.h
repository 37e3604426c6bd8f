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

template <typename... Parts>
std::string Concat(const Parts&... parts) {
  return JoinParts({TextOfPart(parts)...});
}

// "1 plan", "2 plans"
inline std::string CountOf(size_t count, std::string_view noun) {
  return Concat(count, " ", noun, count == 1 ? "" : "s");
}

template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(const Parts&... parts) {
  throw std::runtime_error(Concat(parts...));
}

}  // namespace zmeta
