#include "runtime/lua/state/limits.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <utility>

#include "platform/error.h"
#include "runtime/lua/state/hooks.h"
#include "runtime/lua/vm/aborting.h"
#include "runtime/lua/vm/collector.h"
#include "runtime/lua/vm/site.h"

namespace zmeta::lua {

[[gnu::cold]] void Limits::Start(lua_State* L, const Amounts& amounts) {
  amounts_ = amounts;
  Explain("stack", kMostStackValues, " values");
  lua_pushstring(L, reason_.data());
  stack_message_.Set(L);
  Explain("memory", amounts.bytes, " bytes");
  lua_pushstring(L, reason_.data());
  memory_message_.Set(L);
  vm::SetMemoryMessage(L, memory_message_.slot());
  lua_gc(L, LUA_GCCOLLECT);

  lua_bytes_ = vm::AllocatedBytes(L);
  if (bytes() >= amounts.bytes) Fail("a sandbox needs more than ", bytes(), " bytes of memory");
  allocate_ = lua_getallocf(L, &allocator_);
  lua_setallocf(L, Allocate, this);
  instructions_left_ = amounts.instructions;
  start_ = std::chrono::steady_clock::now();
  environment_.limits = this;
  Listen();
}

void Limits::BeginCall(lua_State* L) {
  // One of our own finalizers may run C#, and that a script.
  if (vm::IsFinalizing(L)) vm::AllowHooks(L);
  if (!vm::IsIdle(L)) return;
  instructions_left_ = amounts_.instructions;
  managed_bytes_ = 0;
  start_ = std::chrono::steady_clock::now();
  if (reason() == nullptr) return;
  is_stopped_ = is_located_ = false;
  refused_size_ = 0;
  vm::SetMemoryMessage(L, memory_message_.slot());
  Listen();
}

void Limits::Spend(lua_State* L, uint64_t instructions) {
  // Lua does not collect before it gives up on a buffer or a stack, so garbage must not fill the
  // last of the room.
  least_bytes_ = std::min(least_bytes_, bytes());
  const uint64_t eighth = amounts_.bytes / 8;
  if (bytes() > 5 * eighth && bytes() - least_bytes_ > eighth && reason() == nullptr) {
    lua_gc(L, LUA_GCCOLLECT);
    least_bytes_ = bytes();
  }
  Count(instructions);
  const auto elapsed = std::chrono::steady_clock::now() - start_;
  if (static_cast<uint64_t>(elapsed / std::chrono::milliseconds(1)) >= amounts_.milliseconds) {
    Stop("time", amounts_.milliseconds, " ms");
  }
  if (reason() == nullptr) return;
  is_stopped_ = true;
  if (!std::exchange(is_located_, true)) Locate(L);
  vm::Abort(L, reason_.data());
}

void Limits::SpendManaged(uint64_t bytes) {
  managed_bytes_ += bytes;
  if (managed_bytes_ <= amounts_.bytes) return;
  Stop("memory", amounts_.bytes, " bytes, in strings and arrays for C#");
  Fail(reason_.data() + std::strlen("zlua: "));  // A guard adds that again.
}

void Limits::Count(uint64_t instructions) {
  if (instructions > instructions_left_) return Stop("instruction", amounts_.instructions, "");
  instructions_left_ -= instructions;
}

[[gnu::cold]] void Limits::Stop(const char* what, uint64_t amount, const char* unit) {
  if (reason() == nullptr) Explain(what, amount, unit);
  if (is_stopped_) return;
  is_stopped_ = true;
  Listen();
}

[[gnu::cold]] void Limits::Explain(const char* what, uint64_t amount, const char* unit) {
  std::snprintf(reason_.data(), reason_.size(),
                "zlua: the script has passed the sandbox's %s limit of %" PRIu64 "%s", what, amount,
                unit);
}

// There may be no memory for a traceback.
[[gnu::cold]] void Limits::Locate(lua_State* L) {
  lua_Debug frame;
  for (int level = 0; level < 2 && lua_getstack(L, level, &frame) != 0; ++level) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.currentline <= 0) continue;
    const size_t used = std::strlen(reason_.data());
    std::snprintf(reason_.data() + used, reason_.size() - used, ", at %s:%d",
                  vm::ChunkName(L, frame).data(), frame.currentline);
    return;
  }
}

[[gnu::cold]] void Limits::Listen() {
  if (environment_.main_thread == nullptr) return;
  const bool is_stopped = reason() != nullptr;
  environment_.Get<Hooks>().Set(
      environment_.main_thread, Hooks::kLimit,
      {OnHook, this, LUA_MASKCOUNT | (is_stopped ? LUA_MASKCALL | LUA_MASKRET : 0),
       is_stopped ? 1 : kPeriod});
}

void Limits::OnHook(void* limits, lua_State* L, lua_Debug* /*event*/) {
  static_cast<Limits*>(limits)->Spend(L, kPeriod);
}

bool Limits::MayGrow(void* block, size_t growth, size_t size) {
  lua_State* main = environment_.main_thread;
  if (block != nullptr && size > kMostStackValues * vm::kStackValueSize && main != nullptr &&
      vm::IsStack(main, block)) {
    Stop("stack", kMostStackValues, " values");
    vm::SetMemoryMessage(main, stack_message_.slot());
    return false;
  }
  if (growth > amounts_.bytes - std::min(bytes(), amounts_.bytes)) {
    if (reason() == nullptr) {
      Explain("memory", amounts_.bytes, " bytes");
      refused_size_ = size;
      Listen();
    }
    return false;
  }
  if (refused_size_ != 0 && !is_stopped_) {
    is_stopped_ = size != std::exchange(refused_size_, 0);
    Listen();
    Count(CostOfCollection());
  }
  return true;
}

void* Limits::Allocate(void* limits, void* block, size_t old_size, size_t size) {
  Limits& self = *static_cast<Limits*>(limits);
  // For a new block, Lua passes the kind of object in place of a size.
  const size_t had = block != nullptr ? old_size : 0;
  if (size > had && !self.MayGrow(block, size - had, size)) return nullptr;
  // Each coroutine counts its own period, so it could end before the hook has seen it.
  if (block == nullptr && old_size == LUA_TTHREAD) self.Count(kPeriod);
  void* moved = self.allocate_(self.allocator_, block, old_size, size);
  if (moved != nullptr || size == 0) self.lua_bytes_ = self.lua_bytes_ - had + size;
  return moved;
}

// Some source takes quadratic time to compile, so a sandbox reads it in pieces.
[[gnu::cold]] int LoadChunk(lua_State* L, std::string_view code, const char* name) {
  if (Environment::Find(L)->limits == nullptr) {
    return luaL_loadbuffer(L, code.data(), code.size(), name);
  }
  const lua_Reader read = [](lua_State* state, void* unread, size_t* size) {
    constexpr size_t kPieceSize = 1024;
    constexpr size_t kBytesInAnInstruction = 16;
    auto& rest = *static_cast<std::string_view*>(unread);
    const std::string_view piece = rest.substr(0, kPieceSize);
    rest.remove_prefix(*size = piece.size());
    luaL_checkstack(state, 1, nullptr);
    Environment::Find(state)->limits->Spend(state, piece.size() / kBytesInAnInstruction);
    return piece.data();
  };
  return lua_load(L, read, &code, name, "t");
}

[[gnu::cold]] void RefuseFinalizer(lua_State* L, int metatable) {
  if (!lua_istable(L, metatable)) return;
  lua_pushliteral(L, "__gc");
  if (lua_rawget(L, metatable) != LUA_TNIL) luaL_error(L, "zlua: a sandbox has no __gc");
  lua_pop(L, 1);
}

}  // namespace zmeta::lua
