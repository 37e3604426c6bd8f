#include "builder/tools/stubs/lua_text.h"

#include <utf8.h>

#include <algorithm>
#include <utility>

#include "builder/tools/declaration.h"

namespace zmeta::tools::stubs {
namespace {

constexpr std::string_view kKeywords[] = {"and",   "break", "do",       "else", "elseif", "end",
                                          "false", "for",   "function", "goto", "if",     "in",
                                          "local", "nil",   "not",      "or",   "repeat", "return",
                                          "then",  "true",  "until",    "while"};

// Words that mean something else where an annotation expects a field's name.
constexpr std::string_view kVisibilities[] = {"package", "private", "protected", "public"};

// The same, where it expects a type's name.
constexpr std::string_view kBuiltInTypes[] = {
    "CS",      "CSharp",        "any",      "async", "boolean", "fun",
    "integer", "lightuserdata", "number",   "self",  "string",  "table",
    "thread",  "unknown",       "userdata", "xlua",  "zlua"};

template <typename Words>
bool IsAmong(const Words& words, std::string_view word) {
  return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsWordByte(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
bool IsControl(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

std::string AvoidReserved(std::string name) {
  if (name.empty() || IsDigit(name.front()) || name.front() == '.') name.insert(0, "_");
  if (IsAmong(kKeywords, name) || IsAmong(kBuiltInTypes, name)) name += '_';
  return name;
}

// `workspace.preloadFileSize` is 500,000 bytes. The rest is room for the entry that crosses this.
constexpr size_t kFileSize = 400'000;

}  // namespace

bool IsIdentifier(std::string_view name) {
  return !name.empty() && !IsDigit(name.front()) && !IsAmong(kKeywords, name) &&
         std::ranges::all_of(name, IsWordByte);
}

std::string ToIdentifier(std::string_view name) {
  std::string identifier(name);
  if (IsIdentifier(name) && name != "self") return identifier;
  for (char& c : identifier) {
    if (!IsWordByte(c)) c = '_';
  }
  return AvoidReserved(std::move(identifier));
}

std::string Quote(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (IsControl(c)) {
      const std::string code = std::to_string(c);
      literal.append("\\").append(3 - code.size(), '0').append(code);
      continue;
    }
    if (c == '"' || c == '\\') literal += '\\';
    literal += c;
  }
  return literal + '"';
}

std::string FieldKey(std::string_view name) {
  if (IsIdentifier(name) && !IsAmong(kVisibilities, name)) return std::string(name);
  return "[" + Quote(name) + "]";
}

std::string ClassName(std::string_view full_name) {
  std::string name(full_name);
  for (char& c : name) {
    const bool is_ascii = static_cast<unsigned char>(c) < 0x80;
    if (c == '+') {
      c = '.';
    } else if (is_ascii && c != '.' && !IsWordByte(c)) {
      c = '_';
    }
  }
  return AvoidReserved(std::move(name));
}

std::string Prose(std::string_view text) {
  constexpr size_t kMaxBytes = 2000;
  constexpr std::string_view kMarkup = "\\`*_[]<>@|#&~";
  std::string line;
  bool after_space = false;
  for (const char c : text) {
    if (c == ' ' || IsControl(c)) {
      after_space = !line.empty();
      continue;
    }
    const bool starts_character = (c & 0xC0) != 0x80;
    if (line.size() >= kMaxBytes + (starts_character ? 0 : 4)) {
      line += "...";
      break;
    }
    if (std::exchange(after_space, false)) line += ' ';
    if (kMarkup.find(c) != std::string_view::npos) line += '\\';
    line += c;
  }
  return utf8::replace_invalid(line);
}

std::vector<std::string> LayOut(std::span<const ClassText> classes) {
  std::vector<std::string> files;
  for (const ClassText& text : classes) {
    auto annotation = text.annotations.begin();
    auto function = text.functions.begin();
    bool is_first = true;
    while (is_first || annotation != text.annotations.end() || function != text.functions.end()) {
      if (files.empty() || files.back().size() >= kFileSize) files.emplace_back("---@meta _\n");
      std::string& file = files.back();
      // A chunk may have only 200 locals at once.
      file += text.functions.empty() ? "\n" : "\ndo\n";
      if (is_first && !text.summary.empty()) file += "--- " + text.summary + '\n';
      file += "---@class " + text.name;
      if (is_first && !text.parents.empty()) file += ": " + Join(text.parents);
      file += '\n';
      is_first = false;
      while (annotation != text.annotations.end()) {
        file += *annotation++ + '\n';
        if (file.size() >= kFileSize) break;
      }
      if (text.functions.empty()) continue;
      file += "local " + text.variable + " = {}\n";
      while (function != text.functions.end() && file.size() < kFileSize) file += *function++;
      file += "end\n";
    }
  }
  return files;
}

}  // namespace zmeta::tools::stubs
