// Counts the calling thread's allocations on every heap. It replaces the process's malloc and new.
#pragma once

#include <cstdint>
#include <ostream>

struct lua_State;

namespace zmeta {

struct Allocations {
  bool operator==(const Allocations&) const = default;

  // Each allocation counts under one heading.
  uint64_t by_malloc = 0;
  uint64_t by_new = 0;  // Mono is written in C, so these are never its own.
  uint64_t by_lua = 0;
  uint64_t managed = 0;
};

std::ostream& operator<<(std::ostream& out, const Allocations& counts);

// Call it before Mono starts. False under AddressSanitizer, which owns the allocator.
bool HookProcess();
void HookLua(lua_State* L);

// Since the last call.
Allocations TakeAllocations();

}  // namespace zmeta
