// The annotations of one member, added to a class.
#pragma once

#include <string>
#include <string_view>

#include "builder/tools/flat_type.h"
#include "builder/tools/stubs/class_text.h"
#include "builder/tools/stubs/lua_types.h"
#include "builder/tools/stubs/xml_docs.h"

namespace zmeta::tools::stubs {

// `bindings` are always those of the member's declaring type.
class MemberStubs {
 public:
  MemberStubs(const LuaTypes& types, XmlDocs& docs) : types_(types), docs_(docs) {}

  // A field, a constant or a property.
  void AddValue(ClassText& owner, const FlatGroup& group, const Bindings& bindings);
  void AddMethod(ClassText& owner, std::string_view name, const FlatMember& method,
                 const Bindings& bindings);
  // As an instance method of its first parameter's type, whose class `receiver` is.
  void AddExtension(ClassText& receiver, std::string_view name, const FlatMember& method,
                    const Bindings& receiver_bindings);
  // xLua's `Changed('+', f)`, from `add_Changed`.
  void AddEvent(ClassText& owner, const FlatMember& adder, const Bindings& bindings);
  // Does nothing for a method that no Lua operator reaches.
  void AddOperator(ClassText& instance, const FlatMember& method, const Bindings& bindings);

 private:
  void AddFunction(ClassText& owner, std::string_view name, const FlatMember& method,
                   const LuaSignature& signature, const std::string& generics, bool has_self);

  const LuaTypes& types_;
  XmlDocs& docs_;
};

}  // namespace zmeta::tools::stubs
