// Extension methods. As in C#, one answers where no member of its name applies.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/lua/state/dialect.h"

namespace zmeta::lua {

class Extensions {
 public:
  explicit Extensions(Environment& environment) : environment_(environment) {}

  // Adds a class's extension methods, and forgets what their names meant without them.
  void Use(lua_State* L, Type& type);
  // The same for several, before any instance member has been looked up.
  void UseAll(std::span<Type* const> classes);

  // On top of the stack is what the view's own members make of the name. This replaces that with
  // what the name means once the extensions are counted in.
  Found Extend(lua_State* L, TypeView& view, std::string_view name, Found own);

  // A name that a script has given to an instance method. No extension ever takes it over.
  void Reserve(const TypeView& view, std::string_view name) { reserved_.emplace(&view, name); }
  bool IsReserved(const TypeView& view, std::string_view name) const {
    return reserved_.contains({&view, std::string(name)});
  }

 private:
  bool Add(Type& type);

  Environment& environment_;
  std::vector<Type*> classes_;
  std::set<std::pair<const TypeView*, std::string>> reserved_;
};

}  // namespace zmeta::lua
