// The classes of one type: `A.B` for its values, and `CS.A.B` for its type table.
//
// A class inherits from the classes of its non-generic bases. What comes from a generic or hidden
// base is declared again, since the server neither substitutes through every base nor looks beyond
// a constructed one when it checks an argument.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/flat_type.h"
#include "builder/tools/stubs/class_text.h"
#include "builder/tools/stubs/dialect.h"
#include "builder/tools/stubs/lua_types.h"
#include "builder/tools/stubs/member_stubs.h"
#include "builder/tools/stubs/xml_docs.h"

namespace zmeta::tools::stubs {

// The class of a type table, or of an xLua namespace.
std::string TypeTableClass(std::string_view full_name);

class TypeStubs {
 public:
  TypeStubs(PlanFolder& folder, Dialect dialect, XmlDocs& docs);

  // Also adds a class's extension methods to the classes that they extend.
  void Add(const FlatType& type, std::vector<ClassText>& classes);

 private:
  ClassText Instance(const FlatType& type);
  ClassText TypeTable(const FlatType& type);
  void AddParents(ClassText& instance, const FlatType& type, const Bindings& bindings) const;
  void AddMembers(ClassText& owner, const FlatType& type, Scope scope, const Bindings& bindings);
  void AddExtensions(const FlatType& type, std::vector<ClassText>& classes);
  Bindings DeclarerBindings(const FlatType& type, const FlatMember& member,
                            const Bindings& bindings) const;

  PlanFolder& folder_;
  bool is_xlua_;
  std::string library_;
  XmlDocs& docs_;
  LuaTypes types_;
  MemberStubs members_;
};

}  // namespace zmeta::tools::stubs
