// Decides where a step ends. A step over or out stays in its coroutine, so it goes across a yield
// or an `await`. Once that thread has no Lua left to run, the step ends at any next line.
#pragma once

#include <algorithm>
#include <lua.hpp>

#include "runtime/lua/vm/call_stack.h"

namespace zmeta::debugger {

class Stepping {
 public:
  bool is_under_way() const { return is_under_way_; }
  void Cancel() { *this = {}; }

  void BeginIn() { Begin(nullptr, 0); }
  // The caller must keep the thread alive until the step ends.
  void BeginOver(lua_State* L) { Begin(L, lua::vm::CountLuaFrames(L)); }
  void BeginOut(lua_State* L) { Begin(L, lua::vm::CountLuaFrames(L) - 1); }

  // For a return or a tail call. Another function may soon run at the same depth, as when C# calls
  // a script in a loop, and the step does not end in that one.
  void NoteLeaving(lua_State* L, bool is_return) {
    if (L != thread_ || !lua::vm::SourceSpan::OfRunning(L)) return;
    const int depth = Depth();
    if (depth <= depth_) depth_ = depth - 1;
    if (is_return && depth == 1) thread_ = nullptr;
  }

  bool EndsAtLine(lua_State* L) const {
    if (!is_under_way_ || thread_ == nullptr) return is_under_way_;
    if (L == thread_) return Depth() <= depth_;
    return lua_status(thread_) > LUA_YIELD || lua::vm::CountLuaFrames(thread_, 1) == 0;
  }

  // For when an error may have unwound the whole thread, which no hook is told of.
  void NoteCall(lua_State* L) {
    if (L == thread_ && lua::vm::SourceSpan::OfRunning(L) && Depth() == 1) thread_ = nullptr;
  }

 private:
  void Begin(lua_State* thread, int depth) {
    is_under_way_ = true;
    thread_ = thread;
    depth_ = depth;
  }
  int Depth() const { return lua::vm::CountLuaFrames(thread_, std::max(depth_, 0) + 2); }

  bool is_under_way_ = false;
  lua_State* thread_ = nullptr;  // Null if any line will do.
  int depth_ = 0;                // The step ends where the thread has no more Lua frames than this.
};

}  // namespace zmeta::debugger
