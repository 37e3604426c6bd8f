// Extension methods, which answer for a name that no instance member has.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/lua/state/type_view.h"
#include "schema/model/overloads.h"

namespace zmeta::lua {

class Extensions {
 public:
  explicit Extensions(Environment& environment) : environment_(environment) {}

  // Adds a class's extension methods, and forgets the closures that were made without them.
  void Use(lua_State* L, Type& type);
  // The same for several, before any closure has been made.
  void UseAll(std::span<Type* const> classes);

  // Pushes a closure of the methods of this name that extend the type, if there are any.
  bool Push(lua_State* L, TypeView& view, std::string_view name);
  // Whether the value is such a closure.
  bool IsExtension(lua_State* L, int index);

 private:
  bool Add(Type& type);
  Candidates Find(Type& type, std::string_view name) const;

  Environment& environment_;
  std::vector<Type*> classes_;
  Anchor closures_;  // A table from each closure to the `instance_members` that holds it.
};

}  // namespace zmeta::lua
