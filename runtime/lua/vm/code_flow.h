// Finds the instruction that gave a register its value. It reads no debug information, so stripped
// bytecode gives the same answers. Only this folder uses it.
#pragma once

#include <map>

#include "runtime/lua/vm/private_headers.h"

namespace zmeta::lua::vm {

class CodeFlow {
 public:
  // A parameter, which no instruction sets.
  static constexpr int kEntry = -1;
  // Several instructions may have set it, or a nested function may.
  static constexpr int kVaries = -2;

  explicit CodeFlow(const Proto& code);

  // For the value that the register has when the instruction at `pc` starts.
  int SetterOf(int pc, int reg) const;
  // The same for a register that the nested function captures, for as long as that function lives.
  int SetterOfCaptured(const Proto& nested, int reg) const;

 private:
  enum class Way { kForward, kBack };

  // Visits each instruction that can run after, or before, the one at `pc`. It goes on past those
  // for which `visit(pc)` returns true.
  template <typename Visit>
  void Walk(Way way, int pc, Visit visit) const;
  // Whether a function that is made between `pc` and that end of the variable's scope assigns to
  // the variable.
  bool IsAssignedByNested(Way way, int pc, int reg) const;

  const Proto& code_;
  std::multimap<int, int> jumps_;  // From the target of each jump to its start.
};

}  // namespace zmeta::lua::vm
