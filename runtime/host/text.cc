#include "runtime/host/text.h"

#include <utf8.h>

#include <type_traits>

#include "runtime/host/object_layout.h"

namespace zmeta::host {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

template <typename String>
auto* RoomFor(String& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

// Four ASCII characters, from bytes to UTF-16 and back.
uint64_t Respace(uint32_t bytes) {
  const uint64_t pairs = (bytes | uint64_t{bytes} << 16) & 0x0000'FFFF'0000'FFFF;
  return (pairs | pairs << 8) & 0x00FF'00FF'00FF'00FF;
}
uint32_t Respace(uint64_t units) {
  const uint64_t pairs = (units | units >> 8) & 0x0000'FFFF'0000'FFFF;
  return static_cast<uint32_t>(pairs | pairs >> 16);
}

// Most of a game's strings are ASCII, which needs no decoding. Returns how much was copied.
template <typename From, typename To>
size_t CopyAscii(std::basic_string_view<From> text, To* out) {
  constexpr size_t kStride = sizeof(uint64_t) / sizeof(char16_t);
  constexpr uint64_t kBeyondAscii = sizeof(From) == 1 ? 0x8080'8080 : 0xFF80'FF80'FF80'FF80;
  using Units = std::conditional_t<sizeof(From) == 1, uint32_t, uint64_t>;
  size_t count = 0;
  for (; count + kStride <= text.size(); count += kStride) {
    const auto units = Load<Units>(&text[count]);
    if ((units & kBeyondAscii) != 0) break;
    Store(out + count, Respace(units));
  }
  for (; count < text.size() && (text[count] & ~0x7F) == 0; ++count) {
    out[count] = static_cast<To>(text[count]);
  }
  return count;
}

bool IsLeadSurrogate(char32_t unit) { return (unit & 0xFC00) == 0xD800; }
bool IsTrailSurrogate(char32_t unit) { return (unit & 0xFC00) == 0xDC00; }

}  // namespace

std::u16string_view ToUtf16(std::string_view text, std::u16string& buffer) {
  char16_t* const start = RoomFor(buffer, text.size());
  const size_t ascii = CopyAscii(text, start);
  if (ascii == text.size()) return {start, ascii};
  const std::string rest = utf8::replace_invalid(text.substr(ascii));
  const char16_t* end = utf8::unchecked::utf8to16(rest.begin(), rest.end(), start + ascii);
  return {start, static_cast<size_t>(end - start)};
}

std::string_view ToUtf8(std::u16string_view text, std::string& buffer) {
  char* const start = RoomFor(buffer, text.size() * 3);
  size_t next = CopyAscii(text, start);
  char* out = start + next;
  // The library has no lenient form for this direction.
  while (next < text.size()) {
    const char16_t* unit = &text[next++];
    if (IsLeadSurrogate(*unit) && next < text.size() && IsTrailSurrogate(text[next])) {
      out = utf8::unchecked::utf16to8(unit, unit + 2, out);
      ++next;
    } else {
      const bool lone = IsLeadSurrogate(*unit) || IsTrailSurrogate(*unit);
      out = utf8::unchecked::append(lone ? kReplacement : *unit, out);
    }
  }
  return {start, static_cast<size_t>(out - start)};
}

}  // namespace zmeta::host
