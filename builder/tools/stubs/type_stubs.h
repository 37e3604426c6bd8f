// The classes of one type: `A.B` for its values, and `CS.A.B` for its type table.
//
// A class inherits from the classes of its non-generic bases. What comes from a generic or hidden
// base is declared again, since the server neither substitutes through every base nor looks beyond
// a constructed one when it checks an argument.
//
// A member is left out if the model refuses its types, since scripts cannot use it either.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/stubs/member_stubs.h"

namespace zmeta::tools::stubs {

// The class of a type table, or of an xLua namespace.
std::string TypeTableClass(std::string_view full_name);

class TypeStubs {
 public:
  TypeStubs(PlanFolder& folder, DialectName dialect, XmlDocs& docs)
      : folder_(folder), docs_(docs), types_(folder, dialect), members_(folder, types_, docs) {}

  // Also adds a class's extension methods to the classes that they extend.
  void Add(Type& definition, std::vector<ClassText>& classes);

 private:
  ClassText Instance(const FlatType& type);
  ClassText TypeTable(const FlatType& type);
  Type* NonGenericBase(Type& type) const;
  void AddParents(ClassText& instance, Type& type) const;
  void AddMembers(ClassText& owner, const FlatType& type, Scope scope);
  void AddGenericInstanceMethods(ClassText& table, const FlatType& type) const;
  void AddExtensions(const FlatType& type, std::vector<ClassText>& classes);

  PlanFolder& folder_;
  XmlDocs& docs_;
  LuaTypes types_;
  MemberStubs members_;
};

}  // namespace zmeta::tools::stubs
