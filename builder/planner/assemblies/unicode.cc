#include "builder/planner/assemblies/unicode.h"

#include <utf8.h>

#include <iterator>

namespace zmeta::planner {

bool IsUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string ToPrintable(std::string_view text) {
  // The library throws on a sequence that the end of the text cuts short, so move the end.
  const std::string padded = std::string(text) + ' ';
  std::string printable;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(printable));
  printable.pop_back();
  return printable;
}

std::string Utf16ToUtf8(std::span<const uint8_t> little_endian_units) {
  std::u16string units;
  for (size_t i = 0; i + 1 < little_endian_units.size(); i += 2) {
    units += static_cast<char16_t>(little_endian_units[i] | little_endian_units[i + 1] << 8);
  }
  const auto is_lead = [](char16_t unit) { return (unit & 0xFC00) == 0xD800; };
  const auto is_trail = [](char16_t unit) { return (unit & 0xFC00) == 0xDC00; };
  for (size_t i = 0; i < units.size(); ++i) {
    if (is_lead(units[i]) && is_trail(units[i + 1])) {
      ++i;
    } else if (is_lead(units[i]) || is_trail(units[i])) {
      units[i] = u'\uFFFD';
    }
  }
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

}  // namespace zmeta::planner
