#include "runtime/lua/vm/expression.h"

#include <map>

#include "runtime/lua/vm/code_flow.h"
#include "runtime/lua/vm/raw_table.h"

namespace zmeta::lua::vm {
namespace {

// An instruction of the calling function, or of one that it is nested in.
struct Place {
  OpCode opcode() const { return GET_OPCODE(instruction()); }
  Instruction instruction() const { return code->code[pc]; }

  const Proto* code;
  int pc;
};

// As `value[key]`, where that calls no function. Otherwise nil.
Slot IndexWithoutCalls(lua_State* L, Slot value, Slot key) {
  constexpr int kMaxMetatables = 8;
  for (int i = 0; i < kMaxMetatables && value.is_table(); ++i) {
    if (const Slot found = RawTable(value)[key]; !found.is_nil()) return found;
    value = Slot(luaT_gettmbyobj(L, value.raw(), TM_INDEX));
  }
  return Slot::Nil();
}

class ExpressionReader {
 public:
  ExpressionReader(lua_State* L, const Step& step) : L_(L), step_(step) {}

  Expression OfRegister(const Place& use, int reg) {
    const std::optional<Place> source = SourceOfRegister(use, reg);
    if (!source) return {};
    const Instruction instruction = source->instruction();
    const auto left = [&] { return OfRegister(*source, GETARG_B(instruction)); };
    const auto right = [&] { return OfRegister(*source, GETARG_C(instruction)); };
    const OpCode opcode = source->opcode();
    if ((opcode >= OP_LOADI && opcode <= OP_LOADKX) || (opcode >= OP_ADDI && opcode <= OP_IDIVK) ||
        (opcode >= OP_ADD && opcode <= OP_IDIV) || opcode == OP_UNM || opcode == OP_LEN) {
      return {.is_number = true};
    }
    // Bits may be an enum's flags, unless they are made of numbers alone.
    if ((opcode >= OP_BANDK && opcode <= OP_SHLI) || opcode == OP_BNOT) return {left().is_number};
    if (opcode == OP_BOR) return Join(left(), right());
    if (opcode >= OP_BAND && opcode <= OP_SHR) return {left().is_number && right().is_number};
    return OfField(*source);
  }

 private:
  // A few locals can make an expression of any size, as in `b = a | a; c = b | b`.
  static constexpr int kMaxSteps = 1000;

  static Expression Join(Expression left, const Expression& right) {
    if (left.fields.empty() || right.fields.empty()) return {left.is_number && right.is_number};
    left.fields.insert(left.fields.end(), right.fields.begin(), right.fields.end());
    return left;
  }

  Expression OfField(const Place& read) {
    const Slot key = KeyOf(read);
    if (!key.is_string()) return {};
    Expression::Field field{key.text(), Copy(PresentOwner(read))};
    if (field.owner.slot().is_nil()) {
      const int owner = GETARG_B(read.instruction());
      const std::optional<Place> source = read.opcode() == OP_GETTABUP
                                              ? SourceOfUpvalue(*read.code, owner)
                                              : SourceOfRegister(read, owner);
      const Slot owner_key = source ? KeyOf(*source) : Slot::Nil();
      if (owner_key.is_string()) {
        field.owner_name = owner_key.text();
      } else if (!source || source->opcode() != OP_CALL) {
        return {};
      }
    }
    return {.fields = {field}};
  }

  // Nil unless the instruction reads a field whose key is a constant.
  Slot KeyOf(const Place& read) {
    const int key = GETARG_C(read.instruction());
    if (read.opcode() == OP_GETFIELD || read.opcode() == OP_GETTABUP) {
      return Slot(&read.code->k[key]);
    }
    const auto load = read.opcode() == OP_GETTABLE ? SourceOfRegister(read, key) : std::nullopt;
    if (!load) return Slot::Nil();
    const Proto& code = *load->code;
    if (load->opcode() == OP_LOADKX) return Slot(&code.k[GETARG_Ax(code.code[load->pc + 1])]);
    return load->opcode() == OP_LOADK ? Slot(&code.k[GETARG_Bx(load->instruction())]) : Slot::Nil();
  }

  // The instruction that made a value, behind any that only moved it.

  std::optional<Place> SourceOfRegister(const Place& use, int reg) {
    return SourceAt({use.code, SetterOf(use, reg)});
  }

  std::optional<Place> SourceOfUpvalue(const Proto& code, int index) {
    if (code.parent == nullptr || ++step_count_ > kMaxSteps) return std::nullopt;
    const Upvaldesc& upvalue = code.upvalues[index];
    if (upvalue.instack == 0) return SourceOfUpvalue(*code.parent, upvalue.idx);
    return SourceAt({code.parent, FlowOf(*code.parent).SetterOfCaptured(code, upvalue.idx)});
  }

  std::optional<Place> SourceAt(const Place& setter) {
    if (setter.pc < 0) return std::nullopt;
    const int from = GETARG_B(setter.instruction());
    if (setter.opcode() == OP_MOVE) return SourceOfRegister(setter, from);
    return setter.opcode() == OP_GETUPVAL ? SourceOfUpvalue(*setter.code, from) : setter;
  }

  // A value that an instruction has used, if the calling function can still reach it. Else nil.

  Slot PresentOwner(const Place& read) {
    if (read.code != &step_.code()) return Slot::Nil();
    const int owner = GETARG_B(read.instruction());
    return read.opcode() == OP_GETTABUP ? PresentUpvalue(owner) : PresentRegister(read, owner);
  }

  Slot PresentUpvalue(int index) const { return Slot(step_.closure().upvals[index]->v.p); }

  Slot PresentRegister(const Place& use, int reg) {
    const Place now{use.code, step_.pc()};
    const Place setter{use.code, SetterOf(use, reg)};
    if (setter.pc == CodeFlow::kVaries) return Slot::Nil();
    // A call's own registers have become the frame of what it called.
    const bool is_call = now.opcode() == OP_CALL || now.opcode() == OP_TAILCALL;
    if ((!is_call || reg < GETARG_A(now.instruction())) && SetterOf(now, reg) == setter.pc) {
      return Slot(s2v(step_.frame().func.p + 1 + reg));
    }
    if (setter.pc == CodeFlow::kEntry) return Slot::Nil();
    const int from = GETARG_B(setter.instruction());
    if (setter.opcode() == OP_MOVE) return PresentRegister(setter, from);
    if (setter.opcode() == OP_GETUPVAL) return PresentUpvalue(from);
    const Slot key = KeyOf(setter);
    return key.is_nil() ? key : IndexWithoutCalls(L_, PresentOwner(setter), key);
  }

  int SetterOf(const Place& use, int reg) {
    return ++step_count_ > kMaxSteps ? CodeFlow::kVaries : FlowOf(*use.code).SetterOf(use.pc, reg);
  }

  const CodeFlow& FlowOf(const Proto& code) {
    return flows_.try_emplace(&code, code).first->second;
  }

  lua_State* L_;
  const Step& step_;
  std::map<const Proto*, CodeFlow> flows_;
  int step_count_ = 0;
};

// How many of its own arguments a C function keeps from the function that it calls: 1 for `pcall`,
// 2 for `xpcall`, and none that is known for any other.
std::optional<int> ArgumentsKeptBy(const CallInfo& frame) {
  const TValue* function = s2v(frame.func.p);
  for (const int kept : {1, 2}) {
    if (ttislcf(function) && fvalue(function) == luai_protectedcalls[kept - 1]) return kept;
  }
  return std::nullopt;
}

// The register from which a call took the argument at `index` of the running function.
std::optional<int> RegisterOfArgument(lua_State* L, const Step& call, int index) {
  const TValue* called = Count(L) > 0 ? luaT_gettmbyobj(L, Within(L, 1).raw(), TM_CALL) : nullptr;
  if (called != nullptr && luaV_rawequalobj(called, s2v(L->ci->func.p))) --index;
  if (L->ci->previous != &call.frame()) {
    const std::optional<int> kept = ArgumentsKeptBy(*L->ci->previous);
    if (!kept) return std::nullopt;
    index += *kept;
  }
  // With no count, the instruction before has given any number of further values.
  const Instruction instruction = call.instruction();
  const int end = GETARG_B(instruction) == 0 ? GETARG_A(call.code().code[call.pc() - 1])
                                             : GETARG_A(instruction) + GETARG_B(instruction);
  const int reg = GETARG_A(instruction) + index;
  return reg < end ? std::optional(reg) : std::nullopt;
}

}  // namespace

Expression ExpressionOfArgument(lua_State* L, int index) {
  const std::optional<Step> step = StepWithArguments(L);
  if (!step) return {};
  ExpressionReader reader(L, *step);
  const Place place{&step->code(), step->pc()};
  const Instruction instruction = step->instruction();
  const OpCode opcode = place.opcode();
  if (opcode == OP_CALL || opcode == OP_TAILCALL) {
    const std::optional<int> reg = RegisterOfArgument(L, *step, index);
    return reg ? reader.OfRegister(place, *reg) : Expression{};
  }
  if (L->ci->previous != &step->frame()) return {};

  // What is left are metamethods. An operator has two arguments, and an assignment three.
  if (opcode >= OP_SETTABUP && opcode <= OP_SETFIELD && index == 3) {
    return GETARG_k(instruction) != 0 ? Expression{.is_number = true}
                                      : reader.OfRegister(place, GETARG_C(instruction));
  }
  if (index > 2) return {};
  if (opcode == OP_MMBIN || opcode == OP_LT || opcode == OP_LE) {
    // OP_MMBIN follows an instruction that has declined to set its result.
    return reader.OfRegister({place.code, place.pc - (opcode == OP_MMBIN ? 1 : 0)},
                             index == 1 ? GETARG_A(instruction) : GETARG_B(instruction));
  }
  return {opcode == OP_MMBINI || opcode == OP_MMBINK || (opcode >= OP_LTI && opcode <= OP_GEI)};
}

}  // namespace zmeta::lua::vm
