// A Lua state that zmeta makes and closes. It is like one of luaL_newstate, but for its allocator.
#pragma once

#include <lua.hpp>
#include <memory>

#include "runtime/api/lua_heap.h"

namespace zmeta {

class OwnLua {
 public:
  // With the standard libraries. Throws std::bad_alloc.
  OwnLua();

  lua_State* get() const { return state_.get(); }

 private:
  static void Warn(void* own, const char* piece, int continues);

  LuaHeap heap_;
  bool shows_warnings_ = false;
  bool is_within_warning_ = false;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

}  // namespace zmeta
