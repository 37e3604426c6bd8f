#include "schema/model/type_name.h"

#include <algorithm>
#include <string>
#include <vector>

#include "platform/error.h"
#include "schema/model/relations.h"

namespace zmeta {
namespace {

struct ParsedName {
  std::string full_name;
  std::string assembly;
  std::vector<ParsedName> arguments;
  std::vector<uint32_t> ranks;  // 0 for a vector.
};

constexpr bool IsSymbol(char c) { return c == '[' || c == ']' || c == ',' || c == '*' || c == '&'; }

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  ParsedName ParseAll() {
    ParsedName name = Parse(/*qualified=*/true, 0);
    if (!rest_.empty()) Refuse("there is more after its end");
    return name;
  }

 private:
  ParsedName Parse(bool qualified, int depth) {
    if (depth > kMaxTypeNesting) Refuse("it nests too deeply");
    ParsedName name;
    name.full_name = TakeUntil("[],*&");
    if (name.full_name.empty()) Refuse("a name is missing");
    while (Take('[')) {
      if (rest_.find_first_of("],*") == 0 || !name.arguments.empty() || !name.ranks.empty()) {
        name.ranks.push_back(TakeRank());
      } else {
        do {
          name.arguments.push_back(ParseArgument(depth + 1));
        } while (Take(','));
      }
      ExpectClose();
    }
    if (qualified && Take(',')) {
      name.assembly = TakeUntil(",]");
      TakeUntil("]");  // Version, culture and key.
    }
    return name;
  }

  ParsedName ParseArgument(int depth) {
    const bool bracketed = Take('[');
    ParsedName argument = Parse(bracketed, depth);
    if (bracketed) ExpectClose();
    return argument;
  }

  uint32_t TakeRank() {
    if (Take('*')) return 1;
    uint32_t commas = 0;
    while (Take(',')) ++commas;
    return commas == 0 ? 0 : commas + 1;
  }

  std::string TakeUntil(std::string_view stops) {
    std::string word;
    size_t copied = 0;
    size_t end = 0;
    // Every stop is a symbol, so most characters need not be compared with them.
    for (; end < rest_.size(); ++end) {
      const char character = rest_[end];
      if (character == '\\' && end + 1 < rest_.size()) {
        word += rest_.substr(copied, end - copied);
        copied = ++end;
      } else if (IsSymbol(character) && stops.find(character) != std::string_view::npos) {
        break;
      }
    }
    word += rest_.substr(copied, end - copied);
    rest_.remove_prefix(end);
    word.erase(word.find_last_not_of(' ') + 1);
    return word.erase(0, word.find_first_not_of(' '));
  }

  bool Take(char symbol) {
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' ', 1), rest_.size()));
    return true;
  }

  void ExpectClose() {
    if (!Take(']')) Refuse("a ']' is missing");
  }

  [[noreturn]] void Refuse(std::string_view reason) const {
    constexpr size_t kShown = 200;
    throw MalformedTypeName(Concat("'", text_.substr(0, kShown), "' is no type name: ", reason));
  }

  std::string_view text_;
  std::string_view rest_;
};

Type* FindDefinition(TypeSystem& types, const ParsedName& name) {
  if (name.assembly.empty()) return types.FindType(name.full_name);
  Assembly* assembly = types.FindAssembly(name.assembly);
  return assembly ? types.FindType(*assembly, name.full_name) : nullptr;
}

Type* Bind(TypeSystem& types, const ParsedName& name) {
  Type* type = FindDefinition(types, name);
  if (type == nullptr) return nullptr;
  std::vector<Type*> arguments;
  for (const ParsedName& argument : name.arguments) {
    arguments.push_back(Bind(types, argument));
    if (arguments.back() == nullptr) return nullptr;
  }
  if (!arguments.empty()) type = &CloseChecked(types, *type, arguments);
  for (const uint32_t rank : name.ranks) type = &types.ArrayOf(*type, rank);
  return type;
}

}  // namespace

Type* ParseTypeName(TypeSystem& types, std::string_view text) {
  return Bind(types, Parser(text).ParseAll());
}

}  // namespace zmeta
