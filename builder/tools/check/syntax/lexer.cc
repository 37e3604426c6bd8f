#include "builder/tools/check/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "platform/text.h"

namespace zmeta::check {
namespace {

constexpr std::string_view kSilencer = "zmeta: ignore";

constexpr std::array<std::string_view, 22> kKeywords = {
    "and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
    "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
    "repeat",   "return", "then", "true", "until",  "while"};
constexpr std::array<std::string_view, 10> kLongPunctuation = {"...", "..", "::", "<<", ">>",
                                                               "//",  "==", "~=", "<=", ">="};
constexpr std::string_view kShortPunctuation = "+-*/%^#&~|<>=(){}[];:,.";

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

Lexer::Lexer(std::string_view source, SyntaxTree& tree) : source_(source), tree_(tree) {
  if (IsUtf16(source)) {
    Fail("the file is UTF-16, which Lua cannot read; save it as UTF-8");
  }
  position_ = source.size() - WithoutByteOrderMark(source).size();
  if (Peek() == '#') position_ = std::min(source.find('\n'), source.size());
  if (Peek() == '\x1B') Fail("the file is precompiled; give its source");
}

Token Lexer::Next() {
  for (SkipSpace(); Peek() == '-' && Peek(1) == '-'; SkipSpace()) SkipComment();
  const uint32_t line = line_;
  const char first = Peek();
  if (AtEnd()) return {TokenKind::kEnd, line, {}};
  if (IsLetter(first)) {
    const size_t start = position_;
    while (IsLetter(Peek()) || IsDigit(Peek())) ++position_;
    const bool is_keyword = std::binary_search(kKeywords.begin(), kKeywords.end(), Since(start));
    return {is_keyword ? TokenKind::kSymbol : TokenKind::kName, line, Since(start)};
  }
  if (IsDigit(first) || (first == '.' && IsDigit(Peek(1)))) {
    return {TokenKind::kNumber, line, ReadNumber()};
  }
  if (first == '"' || first == '\'' || AtLongBracket())
    return {TokenKind::kString, line, ReadString()};
  return {TokenKind::kSymbol, line, ReadPunctuation()};
}

void Lexer::SkipLineBreak() {
  const char first = source_[position_++];
  if (AtLineBreak() && Peek() != first) ++position_;
  ++line_;
}

void Lexer::SkipSpace() {
  while (IsSpace(Peek())) {
    if (AtLineBreak()) {
      SkipLineBreak();
    } else {
      ++position_;
    }
  }
}

void Lexer::SkipComment() {
  const uint32_t line = line_;
  position_ += 2;
  const size_t start = position_;
  if (AtLongBracket()) {
    ReadLongBracket("comment");
  } else {
    while (!AtEnd() && !AtLineBreak()) ++position_;
  }
  if (Since(start).find(kSilencer) != std::string_view::npos) tree_.silenced_lines.insert(line);
}

bool Lexer::AtLongBracket() const {
  if (Peek() != '[') return false;
  size_t ahead = 1;
  while (Peek(ahead) == '=') ++ahead;
  return Peek(ahead) == '[';
}

std::string_view Lexer::ReadLongBracket(const char* what) {
  const size_t level = source_.find('[', position_ + 1) - position_ - 1;
  const std::string closer = ']' + std::string(level, '=') + ']';
  position_ += closer.size();
  const size_t end = source_.find(closer, position_);
  if (end == std::string_view::npos) Fail(std::string("unfinished long ") + what);
  if (AtLineBreak()) SkipLineBreak();
  const size_t start = position_;
  while (position_ < end) {
    if (AtLineBreak()) {
      SkipLineBreak();
    } else {
      ++position_;
    }
  }
  position_ += closer.size();
  return source_.substr(start, end - start);
}

std::string_view Lexer::ReadString() {
  const size_t start = position_;
  try {
    const std::string_view text = AtLongBracket() ? ReadLongBracket("string") : ReadQuoted();
    if (!IsUtf8(Since(start))) tree_.misencoded_lines.insert(line_);
    return text;
  } catch (const SyntaxError& error) {
    // In GBK, Big5 and Shift JIS, the second byte of a character may be a backslash. A faulty
    // escape may end inside a character, so the rest of its line is judged too.
    position_ = std::min(source_.find_first_of("\r\n", position_), source_.size());
    if (IsUtf8(Since(start))) throw;
    Fail(std::string(error.what()) + " in text that is not UTF-8; save the file as UTF-8");
  }
}

std::string_view Lexer::ReadQuoted() {
  const char quote = source_[position_++];
  const size_t start = position_;
  std::string* decoded = nullptr;
  while (Peek() != quote) {
    if (AtEnd() || AtLineBreak()) Fail("unfinished string");
    if (Peek() == '\\') {
      if (decoded == nullptr) decoded = &tree_.strings.emplace_back(Since(start));
      ++position_;
      ReadEscape(*decoded);
    } else {
      if (decoded != nullptr) *decoded += Peek();
      ++position_;
    }
  }
  const std::string_view text = decoded != nullptr ? *decoded : Since(start);
  ++position_;
  return text;
}

void Lexer::ReadEscape(std::string& text) {
  constexpr std::string_view kLetters = "abfnrtv\\\"'";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"'";
  if (AtLineBreak()) {
    SkipLineBreak();
    text += '\n';
    return;
  }
  if (IsDigit(Peek())) {
    int byte = 0;
    for (int i = 0; i < 3 && IsDigit(Peek()); ++i) byte = byte * 10 + (source_[position_++] - '0');
    if (byte > 255) Fail("decimal escape too large");
    text += static_cast<char>(byte);
    return;
  }
  const char letter = Peek();
  ++position_;
  if (const size_t place = kLetters.find(letter); place != std::string_view::npos) {
    text += kMeanings[place];
  } else if (letter == 'z') {
    SkipSpace();
  } else if (letter == 'x') {
    const uint32_t high = ReadHexDigit();
    text += static_cast<char>(high << 4 | ReadHexDigit());
  } else if (letter == 'u' && Peek() == '{') {
    ++position_;
    ReadCodePoint(text);
  } else {
    Fail("invalid escape sequence");
  }
}

// Lua encodes any 31-bit value, surrogates too, which a UTF-8 library would refuse.
void Lexer::ReadCodePoint(std::string& text) {
  uint32_t code = 0;
  do {
    if (code >> 27 != 0) Fail("UTF-8 value too large");
    code = code << 4 | ReadHexDigit();
  } while (Peek() != '}');
  ++position_;
  int trailing = code < 0x80 ? 0 : 1;
  while (trailing > 0 && code >> (5 * trailing + 6) != 0) ++trailing;
  text += static_cast<char>((trailing > 0 ? 0xFF80U >> trailing : 0) | code >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80 | (code >> (6 * trailing) & 0x3F));
}

uint32_t Lexer::ReadHexDigit() {
  const char digit = Peek();
  const char lower = static_cast<char>(digit | 0x20);
  if (!IsDigit(digit) && (lower < 'a' || lower > 'f')) Fail("hexadecimal digit expected");
  ++position_;
  return IsDigit(digit) ? digit - '0' : lower - 'a' + 10;
}

std::string_view Lexer::ReadNumber() {
  const size_t start = position_;
  const char exponent = Peek() == '0' && (Peek(1) | 0x20) == 'x' ? 'p' : 'e';
  while (IsLetter(Peek()) || IsDigit(Peek()) || Peek() == '.') {
    const bool is_signed = (Peek() | 0x20) == exponent && (Peek(1) == '+' || Peek(1) == '-');
    position_ += is_signed ? 2 : 1;
  }
  // Lua's numerals are those of strtod.
  const std::string text(Since(start));
  char* end = nullptr;
  static_cast<void>(std::strtod(text.c_str(), &end));
  if (*end != '\0') Fail("malformed number near " + Quote(text));
  return Since(start);
}

std::string_view Lexer::ReadPunctuation() {
  const size_t start = position_;
  for (const std::string_view symbol : kLongPunctuation) {
    if (symbol[0] == Peek() && source_.substr(start).starts_with(symbol)) {
      position_ += symbol.size();
      return symbol;
    }
  }
  if (kShortPunctuation.find(source_[position_++]) == std::string_view::npos) {
    const auto byte = static_cast<uint8_t>(source_[start]);
    const char* cause = byte == 0     ? "; if the file is UTF-16, save it as UTF-8"
                        : byte > 0x7F ? "; outside strings and comments, Lua takes only ASCII"
                                      : "";
    Fail("unexpected byte " + std::to_string(byte) + cause);
  }
  return Since(start);
}

}  // namespace zmeta::check
