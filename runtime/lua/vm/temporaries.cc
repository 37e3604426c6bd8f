#include "runtime/lua/vm/temporaries.h"

#include "runtime/lua/vm/code_flow.h"

namespace zmeta::lua::vm {
namespace {

// Returns the note for the step, as kNoTemporary describes it.
uint32_t ExamineAssignment(const Step& step) {
  const Proto& code = step.code();
  const OpCode opcode = GET_OPCODE(step.instruction());
  const int reg = GETARG_A(step.instruction());
  const bool is_stripped = code.sizelineinfo == 0;
  if (opcode < OP_SETTABLE || opcode > OP_SETFIELD || is_stripped ||
      luaF_getlocalname(&code, reg + 1, step.pc()) != nullptr) {
    return kNoTemporary;
  }
  int setter = CodeFlow(code).SetterOf(step.pc(), reg);
  if (setter < 0) return kNoTemporary;
  // An operator's metamethod is called by the instruction after it.
  if (testMMMode(GET_OPCODE(code.code[setter + 1]))) ++setter;
  return step.pc() - setter;
}

// Code that has been freed may have made the userdata, from an address that this code now has. Lua
// lists its objects from the newest, so a value that was just made is found at once. One that has
// a finalizer is in another list, and counts as newer.
bool IsOlderThanCode(lua_State* L, Udata& value, Proto& code) {
  if (tofinalize(&value)) return false;
  const GCObject* object = G(L)->allgc;
  while (object != obj2gco(&value) && object != obj2gco(&code)) object = object->next;
  return object == obj2gco(&code);
}

}  // namespace

bool IsTemporary(lua_State* L, Slot userdata) {
  const std::optional<Step> step = Step::Calling(L);
  if (!step) return false;
  uint32_t note = step->note(Step::Topic::kAssignedValue);
  if (note == 0) {
    note = ExamineAssignment(*step);
    step->SetNote(L, Step::Topic::kAssignedValue, note);
  }
  Udata& value = *uvalue(userdata.raw());
  if (!IsTemporaryByNote(*step, note, value)) return false;
  if (IsOlderThanCode(L, value, step->code())) value.len = 0;
  return value.len != 0;
}

std::string_view KeyOfTemporary(lua_State* L) {
  const std::optional<Step> step = Step::Calling(L);
  const uint32_t note = step ? ExamineAssignment(*step) : kNoTemporary;
  if (note == kNoTemporary) return {};
  const Instruction read = step->code().code[step->pc() - note];
  const bool has_key = GET_OPCODE(read) == OP_GETFIELD || GET_OPCODE(read) == OP_GETTABUP;
  return has_key ? Slot(&step->code().k[GETARG_C(read)]).text() : "";
}

}  // namespace zmeta::lua::vm
