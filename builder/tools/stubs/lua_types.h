// C# types and signatures in the type language of lua-language-server.
//
// A type has two spellings: what C# gives to Lua, and the wider set that it takes from Lua. Where
// the server cannot express the latter, it is widened further, since a false alarm is worse than a
// miss.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/conversions.h"
#include "builder/tools/flat_type.h"
#include "builder/tools/stubs/dialect.h"

namespace zmeta::tools::stubs {

struct Spellings {
  std::string given;
  std::string taken;
};

// What stands for each generic parameter.
struct Bindings {
  std::vector<Spellings> of_type;
  std::vector<Spellings> of_method;
};

// A parameter or a result, as Lua sees it.
struct LuaValue {
  // An identifier or `...`; empty for a method's own result.
  std::string name;
  std::string type;
  bool optional = false;
  // The C# parameter that it stands for, if any.
  std::string_view source = {};
};

struct LuaSignature {
  // "fun(x: integer, y?: string): boolean"
  std::string AsType() const;

  std::vector<LuaValue> parameters;
  std::vector<LuaValue> results;
};

// The spellings of a generic class's own parameter.
Spellings ClassParameter(std::string_view name);

class LuaTypes {
 public:
  LuaTypes(PlanFolder& folder, Dialect dialect);

  // `marshal` is that of the Member or Parameter that has the type.
  std::string Given(TypeUse type, const Bindings& bindings, uint32_t marshal = 0) const;
  std::string Taken(TypeUse type, const Bindings& bindings, uint32_t marshal = 0) const;
  // For a field or property that is both read and written, which the server gives one type.
  std::string Stored(TypeUse type, const Bindings& bindings, uint32_t marshal) const;

  // A definition's class with its arguments, even where a value of it is not a userdata.
  std::string Class(TypeUse type, const Bindings& bindings) const;

  // The bindings within a constructed type.
  Bindings Within(TypeUse type, const Bindings& bindings) const;

  // How Lua calls a method or a constructor. `skipped` parameters at the front are left out.
  LuaSignature Call(const FlatMember& method, const Bindings& bindings, uint32_t skipped = 0) const;

 private:
  enum class Direction { kToLua, kToCSharp };

  std::string Spell(TypeUse type, const Bindings& bindings, uint32_t marshal, Direction) const;
  std::string Plain(TypeUse type, const Bindings& bindings) const;
  std::vector<std::string> Accepted(TypeUse type, const Bindings& bindings) const;
  std::string FunctionOf(TypeUse delegate, const Bindings& bindings, Direction) const;
  LuaSignature Callback(const FlatMember& invoke, const Bindings& bindings) const;
  void Append(std::vector<LuaValue>& values, LuaValue value, TypeUse type, const Bindings& bindings,
              uint32_t marshal, Direction) const;

  PlanFolder& folder_;
  Conversions conversions_;
  bool is_xlua_;
  std::string library_;
  // Of the spelling under way. Delegates may mention themselves, and types may nest widely.
  mutable int depth_ = 0;
  mutable bool in_function_ = false;
};

}  // namespace zmeta::tools::stubs
