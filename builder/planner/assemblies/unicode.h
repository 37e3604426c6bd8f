// Plans hold only valid UTF-8, which nothing makes an assembly do.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace zmeta::planner {

bool IsUtf8(std::string_view text);

// Both put U+FFFD in place of whatever is not well-formed.
std::string ToPrintable(std::string_view text);
std::string Utf16ToUtf8(std::span<const uint8_t> little_endian_units);

}  // namespace zmeta::planner
