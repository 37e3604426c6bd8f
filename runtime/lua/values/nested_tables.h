// Converts tables that hold other tables into new objects. A table that holds itself is refused,
// and one that is met again gives the object that it gave before, so the time is linear.
//
// A Lua error may abandon a conversion at any point. So all that is known of the enclosing tables
// lies on Lua's stack, in the frame that all levels share.
#pragma once

#include "runtime/lua/state/stack.h"
#include "schema/model/types.h"

namespace zmeta::lua {

class NestedTable {
 public:
  static constexpr int kMaxDepth = 200;

  // Pushes the object for the table at that absolute index. If need be, `make()` must push a new
  // one. `kind` tells apart the ways in which one table may be converted.
  template <typename Make>
  static void Push(lua_State* L, int table, const Type& type, const void* kind, Make make) {
    const NestedTable level(L, table, type, kind);
    if (!level.PushKnown()) make();
    level.Finish();
  }

 private:
  NestedTable(lua_State* L, int table, const Type& type, const void* kind);
  bool PushKnown() const;
  void Finish() const;

  lua_State* L_;
  const void* kind_;
  int record_;     // Where this level's own values start on the stack.
  int outermost_;  // The same for the outermost level.
};

// For a table that has set no member of its object. `example` is a member that it could have set.
void RefuseUnlessEmpty(lua_State* L, int table, const Type& type, std::string_view example);

}  // namespace zmeta::lua
