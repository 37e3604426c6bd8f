// How the model and the runtime fail: by throwing a message that is joined from parts. Each entry
// from Lua or from the C API catches it.
#pragma once

#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>

namespace zmeta {

inline void AppendPart(std::string& text, std::string_view part) { text += part; }
template <std::integral Number>
void AppendPart(std::string& text, Number part) {
  text += std::to_string(part);
}

template <typename... Parts>
std::string Concat(const Parts&... parts) {
  std::string text;
  (AppendPart(text, parts), ...);
  return text;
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
