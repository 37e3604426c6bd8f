// zmeta inside one Lua state.
#pragma once

#include <memory>

#include "runtime/binding/binder.h"

struct lua_State;

namespace zmeta::lua {

class Callbacks;
class Dialect;
class Environment;

// Two lua_CFunctions, which state/hints.h describes.
int ExplainError(lua_State* L);
int ListNames(lua_State* L);

class Runtime {
 public:
  Runtime(Binder& binder, DialectName dialect);
  // Only after the Lua state is closed, since its finalizers still come here.
  ~Runtime();

  // Sets the dialect's globals. Throws if Lua runs out of memory.
  void Install(lua_State* L);

  // Resumes the coroutines whose tasks are done, and counts those that still wait. If any of them
  // failed, it then throws their errors.
  void Tick(size_t& waiting);

  // Lets ZLua.dll reach the globals. The token is that of ZLua.LuaReference.
  void ConnectZLua(lua_State* L, uint32_t token);

  // Its delegates throw ObjectDisposedException from now on.
  void RevokeDelegates();

  // From Install until lua_close. After that its delegates throw ObjectDisposedException.
  bool is_lua_open() const;

 private:
  std::unique_ptr<Environment> environment_;
  std::unique_ptr<Dialect> dialect_;
  Callbacks& callbacks_;
};

}  // namespace zmeta::lua
