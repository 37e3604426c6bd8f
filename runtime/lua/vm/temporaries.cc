#include "runtime/lua/vm/temporaries.h"

#include "runtime/lua/vm/code_flow.h"

namespace zmeta::lua::vm {
namespace {

// Its note.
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

}  // namespace

bool IsTemporary(lua_State* L, Slot userdata) {
  const std::optional<Step> step = Step::Calling(L);
  if (!step) return false;
  uint32_t note = step->note(Step::Topic::kAssignedValue);
  if (note == 0) {
    note = ExamineAssignment(*step);
    step->SetNote(L, Step::Topic::kAssignedValue, note);
  }
  return IsTemporaryByNote(*step, note, *uvalue(userdata.raw()));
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
