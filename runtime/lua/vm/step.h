// The instruction that a Lua function is carrying out. What has been found out about it can be
// noted beside it, and is freed with the function's code.
#pragma once

#include <algorithm>
#include <optional>

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

class Step {
 public:
  enum class Topic { kArguments, kAssignedValue };

  // None for a C function's frame.
  static std::optional<Step> In(const CallInfo* frame) {
    return isLua(frame) ? std::optional(Step(frame)) : std::nullopt;
  }
  static std::optional<Step> Current(lua_State* L) { return In(L->ci); }
  // The one that has called the running C function.
  static std::optional<Step> Calling(lua_State* L) { return In(L->ci->previous); }

  // Whether it is the look-up of `object:name(...)`.
  bool is_method_lookup() const { return GET_OPCODE(instruction()) == OP_SELF; }

  // Zero until it is set.
  uint32_t note(Topic topic) const {
    const luai_Note* notes = code().notes;
    return notes ? notes[pc()].word[static_cast<size_t>(topic)] : 0;
  }
  // It runs no script, and does nothing if there is no memory.
  void SetNote(lua_State* L, Topic topic, uint32_t note) const {
    luai_Note*& notes = code().notes;
    if (notes == nullptr) {
      const auto count = static_cast<size_t>(code().sizecode);
      notes = static_cast<luai_Note*>(luaM_realloc_(L, nullptr, 0, count * sizeof(luai_Note)));
      if (notes == nullptr) return;
      std::fill_n(notes, count, luai_Note{});
    }
    notes[pc()].word[static_cast<size_t>(topic)] = note;
  }

  // For this folder.
  const CallInfo& frame() const { return *frame_; }
  const LClosure& closure() const { return *clLvalue(s2v(frame_->func.p)); }
  Proto& code() const { return *closure().p; }
  int pc() const { return pcRel(frame_->u.l.savedpc, &code()); }
  Instruction instruction() const { return frame_->u.l.savedpc[-1]; }

 private:
  explicit Step(const CallInfo* frame) : frame_(frame) {}

  const CallInfo* frame_;
};

}  // namespace zmeta::lua::vm
