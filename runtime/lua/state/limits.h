// The limits of a sandboxed state: on its memory, and on the work of each call from the host.
//
// Once a limit is passed, the call is *stopped*. Lua's hook then raises at each instruction, call
// and return, on every coroutine, until the host begins its next call. So whatever catches the
// error meets it again at once. Lua runs no hook in a finalizer, and therefore such a script cannot
// have one.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

#include "runtime/lua/state/anchor.h"
#include "runtime/lua/state/environment.h"

namespace zmeta::lua {

class Limits {
 public:
  struct Amounts {
    uint64_t bytes;
    uint64_t instructions;
    uint64_t milliseconds;
  };

  explicit Limits(Environment& environment) : environment_(environment) {}

  // Sets `environment.limits`. It may raise.
  void Start(lua_State* L, const Amounts& amounts);

  // For each way from the host into Lua. A call that is nested in a script's shares its limits.
  void BeginCall(lua_State* L);

  // Counts work that is no instruction of Lua's, before it is done. It raises if that is too much,
  // and may collect garbage.
  void Spend(lua_State* L, uint64_t instructions);
  // Likewise for a string or an array that is about to be made in C#. This throws.
  void SpendManaged(uint64_t bytes);

  // For time that the call has spent stopped in the debugger.
  void Excuse(std::chrono::steady_clock::duration time) { start_ += time; }

  // As instructions.
  uint64_t CostOfCollection() const { return lua_bytes_ / 64; }
  // Null unless the present call is stopped.
  const char* reason() const {
    return is_stopped_ || refused_size_ != 0 ? reason_.data() : nullptr;
  }

 private:
  static constexpr int kPeriod = 100;
  // On a stack of Lua's own limit, a table that is its own __call takes minutes in one instruction.
  // And once such a stack is full, Lua raises an ordinary error in place of calling the hook.
  static constexpr size_t kMostStackValues = 50'000;

  static void* Allocate(void* limits, void* block, size_t old_size, size_t size);
  static void OnHook(void* limits, lua_State* L, lua_Debug* event);

  uint64_t bytes() const { return lua_bytes_ + environment_.arena.bytes_used(); }
  bool MayGrow(void* block, size_t growth, size_t size);
  void Count(uint64_t instructions);
  void Stop(const char* what, uint64_t amount, const char* unit);
  void Explain(const char* what, uint64_t amount, const char* unit);
  void Locate(lua_State* L);
  void Listen();

  Environment& environment_;
  Amounts amounts_{};
  lua_Alloc allocate_ = nullptr;
  void* allocator_ = nullptr;
  // What Lua raises when it is refused memory, and when it is refused a larger stack.
  Anchor memory_message_;
  Anchor stack_message_;

  uint64_t lua_bytes_ = 0;
  uint64_t least_bytes_ = 0;  // Since this last collected.
  uint64_t instructions_left_ = 0;
  uint64_t managed_bytes_ = 0;
  std::chrono::steady_clock::time_point start_;

  bool is_stopped_ = false;
  bool is_located_ = false;  // Whether the reason names the line yet.
  // The call counts as stopped after a refusal too, unless Lua collects and then gets that size.
  size_t refused_size_ = 0;
  std::array<char, 256> reason_{};
};

// As luaL_loadbuffer. A sandbox takes only source, since Lua does not check bytecode.
int LoadChunk(lua_State* L, std::string_view code, const char* name);

// Raises if the value is a metatable that would give a finalizer.
void RefuseFinalizer(lua_State* L, int metatable);

}  // namespace zmeta::lua
