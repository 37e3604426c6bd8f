// The annotations of one member, added to a class.
#pragma once

#include <string_view>

#include "builder/tools/stubs/lua_text.h"
#include "builder/tools/stubs/lua_types.h"
#include "builder/tools/stubs/xml_docs.h"

namespace zmeta::tools::stubs {

class MemberStubs {
 public:
  MemberStubs(PlanFolder& folder, const LuaTypes& types, XmlDocs& docs)
      : folder_(folder), types_(types), docs_(docs) {}

  // A field, a constant or a property.
  void AddValue(ClassText& owner, const FlatGroup& group);
  void AddMethod(ClassText& owner, std::string_view name, Member& method);
  // As an instance method of `extended`, which is its first parameter's type, with stand-ins for
  // any generic arguments. `receiver` is that type's class.
  void AddExtension(ClassText& receiver, const Type& extended, std::string_view name,
                    Member& method);
  // xLua's `Changed('+', f)`, from `add_Changed`.
  void AddEvent(ClassText& owner, Member& adder);
  // Does nothing for a method that no Lua operator reaches.
  void AddOperator(ClassText& instance, Member& method);

 private:
  void AddFunction(ClassText& owner, std::string_view name, Member& method,
                   const LuaSignature& signature, TypeList generic_arguments, bool has_self);

  PlanFolder& folder_;
  const LuaTypes& types_;
  XmlDocs& docs_;
};

}  // namespace zmeta::tools::stubs
