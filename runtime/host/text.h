// Between Lua's UTF-8 and C#'s UTF-16. What is not valid text becomes U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace zmeta::host {

// Both return a view of `buffer`, which only ever grows, so that a reused one seldom allocates.
std::u16string_view ToUtf16(std::string_view text, std::u16string& buffer);
std::string_view ToUtf8(std::u16string_view text, std::string& buffer);

}  // namespace zmeta::host
