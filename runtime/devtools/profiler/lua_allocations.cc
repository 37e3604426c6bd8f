// The profiler stands before the state's allocator. There it counts bytes, learns which functions
// are gone, keeps the Ticker from reading freed memory, and sees the state close.
#include <algorithm>
#include <cstdio>

#include "runtime/devtools/profiler/profiler.h"

namespace zmeta::profiler {

void Profiler::WatchAllocator(lua_State* L) {
  lua_bytes_left_ = lua_bytes_granted_ = 0;
  SettleLuaBytes();
  owed_lua_bytes_ = 0;
  if (inner_allocator_ != nullptr) return;
  inner_allocator_ = lua_getallocf(L, &inner_context_);
  lua_setallocf(L, Reallocate, this);
}

// If the host has since put its own allocator before ours, then ours must stay.
void Profiler::UnwatchAllocator(lua_State* L) {
  if (lua_getallocf(L, nullptr) != Reallocate) return;
  lua_setallocf(L, std::exchange(inner_allocator_, nullptr), inner_context_);
}

// The samples thin out as the bytes grow, so a short run is still told apart. Their distance is
// random, or it could fall in step with a loop.
void Profiler::SettleLuaBytes() {
  constexpr uint64_t kLeastMean = 256;
  constexpr uint64_t kGreatestMean = 64 << 10;
  constexpr uint64_t kLeastSamples = 64;
  const auto used = static_cast<uint64_t>(lua_bytes_granted_ - lua_bytes_left_);
  owed_lua_bytes_ += used;
  const uint64_t total = session_->profile.lua_bytes += used;
  const uint64_t mean = std::clamp(total / kLeastSamples, kLeastMean, kGreatestMean);
  lua_bytes_left_ = lua_bytes_granted_ = static_cast<int64_t>(random_() % (2 * mean));
}

void* Profiler::Reallocate(void* profiler, void* block, size_t old_size, size_t size) {
  static_assert(vm::kThreadBlockSize >= vm::Code::kBlockSize);
  auto& self = *static_cast<Profiler*>(profiler);
  if (block == nullptr) {
    if (size > static_cast<uint64_t>(self.lua_bytes_left_)) [[unlikely]]
      return self.ReallocateSlowly(block, old_size, size);
    self.lua_bytes_left_ -= static_cast<int64_t>(size);
  } else if (size != 0 || old_size >= vm::Code::kBlockSize ||
             old_size == vm::CallFrame::kBlockSize) {
    return self.ReallocateSlowly(block, old_size, size);
  }
  return self.inner_allocator_(self.inner_context_, block, old_size, size);
}

[[gnu::noinline]] void* Profiler::ReallocateSlowly(void* block, size_t old_size, size_t size) {
  if (session_ == nullptr || !session_->ticker) {
    return inner_allocator_(inner_context_, block, old_size, size);
  }
  if (size == 0) {
    if (old_size == vm::CallFrame::kBlockSize || old_size == vm::kThreadBlockSize) {
      session_->ticker->WaitForTick();
    }
    if (old_size == vm::Code::kBlockSize) session_->finder.Forget(block);
    if (block == last_entered_) FindEnteredRow({});
    if (block == vm::BlockOfState(main_thread_)) {
      try {
        Finish(nullptr);
      } catch (const std::exception& error) {
        std::fprintf(stderr, "zmeta: %s\n", error.what());  // There is no caller to tell.
      }
    }
    return inner_allocator_(inner_context_, block, old_size, size);
  }

  void* result = inner_allocator_(inner_context_, block, old_size, size);
  // For a new block, Lua passes its kind in place of a size.
  const size_t kept = block == nullptr ? 0 : old_size;
  if (result == nullptr || size <= kept) return result;
  lua_bytes_left_ -= static_cast<int64_t>(size - kept);
  if (lua_bytes_left_ < 0) {
    SettleLuaBytes();
    // The stack may be what is being moved, so it cannot be read now.
    session_->ticker->AskForSample(*running_thread_);
  }
  return result;
}

}  // namespace zmeta::profiler
