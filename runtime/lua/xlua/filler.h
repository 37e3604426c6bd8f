// A table in place of a new struct, list, dictionary or other object.
#pragma once

#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/calls/overloads.h"

namespace zmeta::lua::xlua {

// Each part of the table converts by the usual rules.
class Filler {
 public:
  // For a type that xlua_rules::CanBeFilled.
  Filler(Environment& environment, Type& type);

  // Pushes the object. The index must be absolute.
  void Push(lua_State* L, int table);

 private:
  struct Part {
    std::string_view name;
    ValueMember value;
    Anchor key{};
    Accessor* accessor = nullptr;
  };

  void AddItems(lua_State* L, int table, int object);
  void AddEntries(lua_State* L, int table, int object);
  void SetMembers(lua_State* L, int table, int object);

  Environment& environment_;
  Type& type_;
  Type* list_;  // Its IList<T>, or null.
  std::span<Part> parts_;
  Method* store_ = nullptr;  // Of a list or a dictionary.
};

}  // namespace zmeta::lua::xlua
