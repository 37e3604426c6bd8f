#include "runtime/lua/vm/code_flow.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace zmeta::lua::vm {
namespace {

std::optional<int> JumpTargetOf(const Proto& code, int pc) {
  const Instruction instruction = code.code[pc];
  const int next = pc + 1;
  switch (GET_OPCODE(instruction)) {
    case OP_JMP:
      return next + GETARG_sJ(instruction);
    case OP_LFALSESKIP:
      return next + 1;
    case OP_FORPREP:
      return next + GETARG_Bx(instruction) + 1;
    case OP_TFORPREP:
      return next + GETARG_Bx(instruction);
    case OP_FORLOOP:
    case OP_TFORLOOP:
      return next - GETARG_Bx(instruction);
    default:
      return testTMode(GET_OPCODE(instruction)) ? std::optional(next + 1) : std::nullopt;
  }
}

bool FallsThrough(const Proto& code, int pc) {
  const OpCode opcode = GET_OPCODE(code.code[pc]);
  return opcode != OP_JMP && opcode != OP_LFALSESKIP && opcode != OP_TFORPREP &&
         (opcode < OP_RETURN || opcode > OP_RETURN1);
}

bool Sets(Instruction instruction, int reg) {
  const int offset = reg - GETARG_A(instruction);
  switch (GET_OPCODE(instruction)) {
    case OP_LOADNIL:
      return offset >= 0 && offset <= GETARG_B(instruction);
    case OP_VARARG:  // `a = ...` goes straight to the local, and leaves the later ones alone.
      return offset >= 0 && (GETARG_C(instruction) == 0 || offset < GETARG_C(instruction) - 1);
    case OP_SELF:
    case OP_CALL:
    case OP_TAILCALL:
    case OP_CONCAT:
    case OP_FORPREP:
    case OP_FORLOOP:
    case OP_TFORCALL:
      return offset >= 0;
    default:
      return offset == 0 && testAMode(GET_OPCODE(instruction));
  }
}

// Lua closes a captured variable at each exit from its scope.
bool EndsScope(Instruction instruction, int reg) {
  return GET_OPCODE(instruction) == OP_CLOSE && GETARG_A(instruction) <= reg;
}

// Whether the function, or one in it, assigns to that register or upvalue of its parent.
bool AssignsTo(const Proto& function, bool is_register, int index) {
  for (int own = 0; own < function.sizeupvalues; ++own) {
    const Upvaldesc& upvalue = function.upvalues[own];
    if ((upvalue.instack != 0) != is_register || upvalue.idx != index) continue;
    for (const Instruction instruction : std::span(function.code, function.sizecode)) {
      if (GET_OPCODE(instruction) == OP_SETUPVAL && GETARG_B(instruction) == own) return true;
    }
    for (const Proto* nested : std::span(function.p, function.sizep)) {
      if (AssignsTo(*nested, /*is_register=*/false, own)) return true;
    }
  }
  return false;
}

}  // namespace

CodeFlow::CodeFlow(const Proto& code) : code_(code) {
  for (int pc = 0; pc < code.sizecode; ++pc) {
    if (const std::optional<int> target = JumpTargetOf(code, pc)) jumps_.emplace(*target, pc);
  }
}

template <typename Visit>
void CodeFlow::Walk(Way way, int pc, Visit visit) const {
  std::vector<int> pending;
  const auto go_on_from = [&](int at) {
    if (way == Way::kForward) {
      if (FallsThrough(code_, at)) pending.push_back(at + 1);
      if (const std::optional<int> target = JumpTargetOf(code_, at)) pending.push_back(*target);
      return;
    }
    if (at > 0 && FallsThrough(code_, at - 1)) pending.push_back(at - 1);
    for (auto [jump, end] = jumps_.equal_range(at); jump != end; ++jump) {
      pending.push_back(jump->second);
    }
  };
  std::vector<bool> is_seen(code_.sizecode);
  for (go_on_from(pc); !pending.empty();) {
    pc = pending.back();
    pending.pop_back();
    if (is_seen.at(pc)) continue;
    is_seen[pc] = true;
    if (visit(pc)) go_on_from(pc);
  }
}

bool CodeFlow::IsAssignedByNested(Way way, int pc, int reg) const {
  const auto assigns = [=](const Proto* nested) {
    return AssignsTo(*nested, /*is_register=*/true, reg);
  };
  if (std::none_of(code_.p, code_.p + code_.sizep, assigns)) return false;
  bool is_assigned = false;
  const auto visit = [&](int at) {
    const Instruction instruction = code_.code[at];
    is_assigned |=
        GET_OPCODE(instruction) == OP_CLOSURE && assigns(code_.p[GETARG_Bx(instruction)]);
    return !EndsScope(instruction, reg);
  };
  if (visit(pc)) Walk(way, pc, visit);
  return is_assigned;
}

int CodeFlow::SetterOf(int pc, int reg) const {
  std::vector<int> setters;
  if (pc == 0) setters.push_back(kEntry);
  Walk(Way::kBack, pc, [&](int at) {
    const bool sets = Sets(code_.code[at], reg);
    if (sets || at == 0) setters.push_back(sets ? at : kEntry);
    return !sets;
  });
  return setters.size() == 1 && !IsAssignedByNested(Way::kBack, pc, reg) ? setters.front()
                                                                         : kVaries;
}

int CodeFlow::SetterOfCaptured(const Proto& nested, int reg) const {
  const Instruction* begin = code_.code;
  const Instruction* made = std::find_if(begin, begin + code_.sizecode, [&](Instruction each) {
    return GET_OPCODE(each) == OP_CLOSURE && code_.p[GETARG_Bx(each)] == &nested;
  });
  const auto pc = static_cast<int>(made - begin);
  bool is_set_again = Sets(*made, reg) || IsAssignedByNested(Way::kForward, pc, reg);
  Walk(Way::kForward, pc, [&](int at) {
    is_set_again |= Sets(begin[at], reg);
    return !EndsScope(begin[at], reg);
  });
  return is_set_again ? kVaries : SetterOf(pc, reg);
}

}  // namespace zmeta::lua::vm
