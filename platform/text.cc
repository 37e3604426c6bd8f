#include "platform/text.h"

#include <utf8.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace zmeta {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

template <typename String>
auto* RoomFor(String& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

// Most of a game's strings are ASCII, which needs no decoding. Returns how much was copied.
template <typename From, typename To>
size_t CopyAscii(std::basic_string_view<From> text, To* out) {
  // A stride is tested as one word, and copied as one vector.
  constexpr size_t kStride = sizeof(uint64_t) / sizeof(From);
  constexpr uint64_t kNotAscii = sizeof(From) == 1 ? 0x8080808080808080 : 0xFF80FF80FF80FF80;
  using Units [[gnu::vector_size(kStride * sizeof(From))]] = std::make_unsigned_t<From>;
  using Converted [[gnu::vector_size(kStride * sizeof(To))]] = std::make_unsigned_t<To>;
  size_t count = 0;
  for (; count + kStride <= text.size(); count += kStride) {
    uint64_t word;
    std::memcpy(&word, &text[count], sizeof word);
    if ((word & kNotAscii) != 0) break;
    Units units;
    std::memcpy(&units, &word, sizeof units);
    const auto converted = __builtin_convertvector(units, Converted);
    std::memcpy(out + count, &converted, sizeof converted);
  }
  for (; count < text.size() && (text[count] & ~0x7F) == 0; ++count) {
    out[count] = static_cast<To>(text[count]);
  }
  return count;
}

bool IsLeadSurrogate(char32_t unit) { return (unit & 0xFC00) == 0xD800; }
bool IsTrailSurrogate(char32_t unit) { return (unit & 0xFC00) == 0xDC00; }
bool IsSurrogate(char32_t unit) { return (unit & 0xF800) == 0xD800; }

// Checks and decodes in one pass, which takes a quarter of the instructions that the library's two
// do. It stops where the text is not valid, and returns the rest.
std::string_view DecodeValid(std::string_view text, char16_t*& out) {
  while (!text.empty()) {
    const auto lead = static_cast<uint8_t>(text[0]);
    // The bits of a byte that continues a sequence. Any other byte gives a negative number, and
    // so makes the whole character negative.
    const auto trail = [&](size_t i) {
      const int bits = static_cast<uint8_t>(text[i]) ^ 0x80;
      return bits < 0x40 ? bits : -1;
    };
    if (lead < 0x80) {
      *out++ = lead;
      text.remove_prefix(1);
    } else if ((lead & 0xF0) == 0xE0 && text.size() >= 3) {
      const int character = (lead & 0x0F) << 12 | trail(1) << 6 | trail(2);
      if (character < 0x800 || IsSurrogate(character)) break;
      *out++ = static_cast<char16_t>(character);
      text.remove_prefix(3);
    } else if ((lead & 0xE0) == 0xC0 && text.size() >= 2) {
      const int character = (lead & 0x1F) << 6 | trail(1);
      if (character < 0x80) break;
      *out++ = static_cast<char16_t>(character);
      text.remove_prefix(2);
    } else if ((lead & 0xF8) == 0xF0 && text.size() >= 4) {
      const int character = (lead & 0x07) << 18 | trail(1) << 12 | trail(2) << 6 | trail(3);
      if (character < 0x10000 || character > 0x10FFFF) break;
      *out++ = static_cast<char16_t>(0xD800 | (character - 0x10000) >> 10);
      *out++ = static_cast<char16_t>(0xDC00 | (character & 0x3FF));
      text.remove_prefix(4);
    } else {
      break;
    }
  }
  return text;
}

}  // namespace

bool IsUtf8(std::string_view text) { return utf8::is_valid(text); }

bool IsUtf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

std::string ToValidUtf8(std::string_view text) { return utf8::replace_invalid(text); }

std::string_view WithoutByteOrderMark(std::string_view text) {
  return text.substr(utf8::starts_with_bom(text) ? sizeof utf8::bom : 0);
}

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string FoldCase(std::string_view name) {
  std::string folded(name);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return folded;
}

std::u16string_view ToUtf16(std::string_view text, std::u16string& buffer) {
  char16_t* const start = RoomFor(buffer, text.size());
  const size_t ascii = CopyAscii(text, start);
  if (ascii == text.size()) return {start, ascii};
  char16_t* end = start + ascii;
  const std::string_view faulty = DecodeValid(text.substr(ascii), end);
  if (!faulty.empty()) DecodeValid(ToValidUtf8(faulty), end);
  return {start, static_cast<size_t>(end - start)};
}

[[gnu::flatten]] std::string_view ToUtf8(std::u16string_view text, std::string& buffer) {
  char* const start = RoomFor(buffer, text.size() * 3);
  size_t next = CopyAscii(text, start);
  char* out = start + next;
  // The library has no lenient form for this direction.
  while (next < text.size()) {
    const char16_t* unit = &text[next++];
    if (!IsSurrogate(*unit)) {
      out = utf8::unchecked::append(*unit, out);
    } else if (IsLeadSurrogate(*unit) && next < text.size() && IsTrailSurrogate(text[next])) {
      out = utf8::unchecked::utf16to8(unit, unit + 2, out);
      ++next;
    } else {
      out = utf8::unchecked::append(kReplacement, out);
    }
  }
  return {start, static_cast<size_t>(out - start)};
}

}  // namespace zmeta
