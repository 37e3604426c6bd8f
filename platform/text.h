// Text encodings. Lua and plans use UTF-8, and C# uses UTF-16. Every conversion here puts U+FFFD in
// place of what is not valid text.
#pragma once

#include <string>
#include <string_view>

namespace zmeta {

bool IsUtf8(std::string_view text);
// Whether it starts with the byte order mark of UTF-16, as what Windows saves as "Unicode" does.
bool IsUtf16(std::string_view text);
std::string ToValidUtf8(std::string_view text);
std::string_view WithoutByteOrderMark(std::string_view text);

// Without the spaces and tabs at its ends.
std::string_view Trimmed(std::string_view text);
// Puts ASCII letters in lower case, for names that are compared without regard to case.
std::string FoldCase(std::string_view name);

// Both return a view of `buffer`, which only ever grows, so that a reused one seldom allocates.
std::u16string_view ToUtf16(std::string_view text, std::u16string& buffer);
std::string_view ToUtf8(std::u16string_view text, std::string& buffer);

// Call it after each use of a buffer that lives long, so that one huge text does not cost its
// memory for good. The buffer's contents may be lost.
template <typename Unit>
void FreeIfLarge(std::basic_string<Unit>& buffer) noexcept {
  constexpr size_t kMaxKeptBytes = size_t{256} << 10;
  if (buffer.capacity() > kMaxKeptBytes / sizeof(Unit)) [[unlikely]] {
    std::basic_string<Unit>().swap(buffer);
  }
}

}  // namespace zmeta
