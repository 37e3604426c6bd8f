// What the profiler has found: a row for each function and member, and a tree of the stacks that
// they were seen in. Both have a limit, so a run of any length takes bounded memory.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace zmeta::profiler {

struct Cost {
  Cost& operator+=(const Cost& other) {
    nanoseconds += other.nanoseconds;
    lua_bytes += other.lua_bytes;
    csharp_bytes += other.csharp_bytes;
    return *this;
  }
  bool is_zero() const { return (nanoseconds | lua_bytes | csharp_bytes) == 0; }

  uint64_t nanoseconds = 0;
  uint64_t lua_bytes = 0;
  uint64_t csharp_bytes = 0;
};

enum class RowKind { kLua, kC, kCSharp, kOther };

struct Row {
  // "update (main.lua:12)" or "Game.Shop.Buy".
  std::string Title() const;

  RowKind kind;
  std::string name;    // A Lua function has none until one is found.
  std::string file{};  // Of a Lua function,
  int line = 0;        // as is this, which is 0 for a main chunk.
  Cost self{};
  uint64_t total_nanoseconds = 0;
  uint64_t crossings = 0;
  uint64_t last_sample = 0;  // So that a recursive function counts once in a sample.
};

class Profile {
 public:
  using RowId = uint32_t;
  // The rows that every profile starts with.
  enum : RowId {
    kRuntime,
    kHeldTables,
    kOuterCalls,
    kOtherStacks,
    kOtherFunctions,
    kNotAttributed
  };

  static constexpr size_t kMaxDepth = 200;

  // A stack, as its innermost row and the node of the rest. Node 0 is the empty stack.
  struct Node {
    uint32_t parent = 0;
    RowId row = 0;
    Cost self{};
  };

  Profile();

  // The row of that kind, name and place, which is added if it is new.
  RowId Find(Row row);
  // The stack has the innermost row first, and is not empty.
  void Charge(std::span<const RowId> stack, const Cost& cost);

  // The rows that have any figure, the most costly first.
  std::vector<const Row*> RankedRows() const;

  std::vector<Row> rows;
  std::vector<Node> nodes{1};
  Cost charged;  // The sum of all rows.
  uint64_t elapsed_nanoseconds = 0;
  uint64_t lua_bytes = 0;  // Exact, so it includes what no sample has charged yet.
  uint64_t to_csharp = 0;
  uint64_t to_lua = 0;

 private:
  static constexpr size_t kMaxLuaRows = 1 << 15;
  static constexpr size_t kMaxNodes = 1 << 16;

  // It is 0 if the node is new and may not be added.
  uint32_t ChildOf(uint32_t parent, RowId row, bool may_add);

  std::unordered_map<std::string, RowId> rows_by_title_;
  std::unordered_map<uint64_t, uint32_t> children_;
  uint64_t sample_count_ = 0;
};

}  // namespace zmeta::profiler
