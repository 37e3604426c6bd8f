// Lua 5.4's tokens.
#pragma once

#include <string>
#include <string_view>

#include "builder/tools/check/syntax/syntax.h"

namespace zmeta::check {

// Keywords and punctuation are symbols.
enum class TokenKind : uint8_t { kEnd, kName, kSymbol, kString, kNumber };

struct Token {
  bool is(std::string_view symbol) const { return kind == TokenKind::kSymbol && text == symbol; }

  TokenKind kind = TokenKind::kEnd;
  uint32_t line = 0;
  // A quoted string's escapes are decoded. A long string's line breaks are left as they are.
  std::string_view text;
};

// Skips a BOM and a first line that starts with `#`, as Lua's loader does. Decoded strings, and
// silenced and misencoded lines, go into the tree. Throws SyntaxError.
class Lexer {
 public:
  Lexer(std::string_view source, SyntaxTree& tree);

  Token Next();

 private:
  char Peek(size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : '\0';
  }
  bool AtEnd() const { return position_ >= source_.size(); }
  bool AtLineBreak() const { return Peek() == '\n' || Peek() == '\r'; }
  std::string_view Since(size_t start) const { return source_.substr(start, position_ - start); }
  [[noreturn]] void Fail(const std::string& message) const { throw SyntaxError(line_, message); }

  void SkipLineBreak();
  void SkipSpace();
  void SkipComment();
  bool AtLongBracket() const;
  std::string_view ReadLongBracket(const char* what);
  std::string_view ReadString();
  std::string_view ReadQuoted();
  void ReadEscape(std::string& text);
  void ReadCodePoint(std::string& text);
  uint32_t ReadHexDigit();
  std::string_view ReadNumber();
  std::string_view ReadPunctuation();

  std::string_view source_;
  SyntaxTree& tree_;
  size_t position_ = 0;
  uint32_t line_ = 1;
};

}  // namespace zmeta::check
