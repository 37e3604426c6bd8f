// Tells an assignment into a value that was just made, as in `body.Position.x = 9`, from one into a
// value that a local or a table holds. Both can be the same bytecode, so a struct's userdata
// remembers the instruction that made it, in place of its length.
#pragma once

#include <string_view>

#include "runtime/lua/vm/step.h"
#include "runtime/lua/vm/userdata.h"

namespace zmeta::lua::vm {

// For a userdata that the running C function has just made.
[[gnu::always_inline]] inline void NoteMaker(lua_State* L, void* memory) {
  const CallInfo* caller = L->ci->previous;
  if (caller != nullptr && isLua(caller)) [[likely]] {
    HeaderOf(memory)->len = reinterpret_cast<size_t>(caller->u.l.savedpc);
  }
}

// The note of a step that assigns into a local, or into a value that cannot be traced. Any other
// note is how many instructions earlier the value was put in its register.
inline constexpr uint32_t kNoTemporary = UINT32_MAX;

[[gnu::always_inline]] inline bool IsTemporaryByNote(const Step& step, uint32_t note,
                                                     Udata& value) {
  const size_t setter =
      reinterpret_cast<size_t>(step.frame().u.l.savedpc) - note * sizeof(Instruction);
  if (note != kNoTemporary && value.len == setter) return true;
  value.len = 0;  // Something holds it, so it can never be a temporary again.
  return false;
}

// For a shortcut that is about to assign into one of our userdata. If this is true, only
// IsTemporary can tell.
[[gnu::always_inline]] inline bool MayBeTemporary(lua_State* L, Slot userdata) {
  Udata& value = *uvalue(userdata.raw());
  if (value.len == 0) [[likely]]
    return false;
  const std::optional<Step> step = Step::Current(L);
  const uint32_t note = step ? step->note(Step::Topic::kAssignedValue) : 0;
  return note == 0 || IsTemporaryByNote(*step, note, value);
}

// For the running `__newindex` of one of our userdata. Without debug information it is false.
bool IsTemporary(lua_State* L, Slot userdata);

// The key under which that temporary was read. Empty for the result of a call or an operator, and
// for a key that is not part of the instruction.
std::string_view KeyOfTemporary(lua_State* L);

}  // namespace zmeta::lua::vm
