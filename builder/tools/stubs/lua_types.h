// C# types and signatures in the type language of lua-language-server.
//
// A type has two spellings: what C# gives to Lua, and the wider set that it takes from Lua. Where
// the server cannot express the latter, it is widened further, since a false alarm is worse than a
// miss.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/implicit_sources.h"

namespace zmeta::tools::stubs {

// A stand-in with this name takes the place of a type argument that the server cannot know.
inline constexpr char kAnyType[] = "any";

// A parameter or a result, as Lua sees it.
struct TypedName {
  std::string name;  // An identifier or `...`. Empty for a method's own result.
  std::string type;
  bool optional = false;
  std::string_view source = {};  // The C# parameter that it stands for, if any.
};

struct LuaSignature {
  // "fun(x: integer, y?: string): boolean"
  std::string AsType() const;

  std::vector<TypedName> parameters;
  std::vector<TypedName> results;
};

class LuaTypes {
 public:
  LuaTypes(PlanFolder& folder, DialectName dialect)
      : folder_(folder), implicit_sources_(folder), dialect_(dialect) {}

  DialectName dialect() const { return dialect_; }
  bool is_xlua() const { return dialect_ == DialectName::kXLua; }
  // The dialect's global table, whose name also starts those of the classes that it declares.
  std::string library() const { return is_xlua() ? "xlua" : "zlua"; }

  std::string Given(const MarshalledType& type) const { return Spell(type, Direction::kToLua); }
  std::string Taken(const MarshalledType& type) const { return Spell(type, Direction::kToCSharp); }
  std::string Given(Type& type) const { return Given(AsOneValue(type)); }
  std::string Taken(Type& type) const { return Taken(AsOneValue(type)); }
  // For a field or property that is both read and written, which the server gives one type.
  std::string Stored(const MarshalledType& type) const;
  // A type's class with its arguments, even where a value of it is not a userdata.
  std::string Class(const Type& type) const;

  // How Lua calls a method, or a constructor, whose result is what it makes. `skipped` parameters
  // at the front are left out. The method must not be open.
  LuaSignature Call(Member& method, size_t skipped = 0) const;

 private:
  enum class Direction { kToLua, kToCSharp };

  std::string Spell(const MarshalledType& target, Direction direction) const;
  std::string Plain(Type& type) const;
  std::vector<std::string> Accepted(Type& type) const;
  std::string FunctionOf(Type& delegate, Direction direction) const;
  LuaSignature Callback(Member& invoke) const;
  void Append(std::vector<TypedName>& values, TypedName value, const MarshalledType& type,
              Direction direction) const;

  PlanFolder& folder_;
  ImplicitSources implicit_sources_;
  DialectName dialect_;

  // These describe the spelling that is under way. A delegate may mention itself, and a type may
  // nest widely, so the depth is limited.
  mutable int depth_ = 0;
  mutable std::optional<Direction> enclosing_function_;
};

}  // namespace zmeta::tools::stubs
