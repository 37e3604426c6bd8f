// Lua raises by longjmp, and nothing here throws or has a destructor.
#include "runtime/lua/sandbox/checked_functions.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "runtime/lua/sandbox/pattern_walk.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/state/limits.h"

namespace zmeta::lua {
namespace {

constexpr int kReplacedFunction = lua_upvalueindex(1);

// None of the replaced functions has an upvalue, so each can run in its replacement's frame.
int RunReplaced(lua_State* L) { return lua_tocfunction(L, kReplacedFunction)(L); }

Limits& LimitsOf(lua_State* L) { return *Environment::Find(L)->limits; }

int SpendAndRun(lua_State* L, uint64_t instructions) {
  LimitsOf(L).Spend(L, instructions);
  return RunReplaced(L);
}

std::string_view CheckText(lua_State* L, int index) {
  size_t size = 0;
  const char* text = luaL_checklstring(L, index, &size);
  return {text, size};
}

// The base library.

[[gnu::cold]] int CheckedLoad(lua_State* L) {
  enum : int { kText = 1, kChunkName, kMode, kGlobals };
  const std::string_view text = CheckText(L, kText);
  const bool has_globals = !lua_isnone(L, kGlobals);
  if (LoadChunk(L, text, luaL_optstring(L, kChunkName, text.data())) != LUA_OK) {
    luaL_pushfail(L);
    lua_insert(L, -2);
    return 2;
  }
  if (has_globals) {
    lua_pushvalue(L, kGlobals);
    lua_setupvalue(L, -2, 1);
  }
  return 1;
}

[[gnu::cold]] int CheckedCollect(lua_State* L) {
  constexpr std::array<const char*, 4> kOptions{"count", "collect", "step", nullptr};
  const bool only_counts = luaL_checkoption(L, 1, "collect", kOptions.data()) == 0;
  return SpendAndRun(L, only_counts ? 0 : LimitsOf(L).CostOfCollection());
}

int CheckedSetMetatable(lua_State* L) {
  constexpr int kMetatable = 2;
  RefuseFinalizer(L, kMetatable);
  return RunReplaced(L);
}

// A script could give one of zmeta's metatables a finalizer, or use it to list what is in the game.
int CheckedGetMetatable(lua_State* L) {
  luaL_checkany(L, kSelf);
  const bool is_ours = lua_isuserdata(L, kSelf) != 0 ||
                       ToTypeView(*Environment::Find(L), L, kSelf) != nullptr ||
                       luaL_getmetafield(L, kSelf, kNamesEvent) != LUA_TNIL;
  if (!is_ours) return RunReplaced(L);
  lua_pushboolean(L, 0);
  return 1;
}

// Tables.

uint64_t CountFromTo(lua_Integer first, lua_Integer last) {
  return last > first ? static_cast<uint64_t>(last) - static_cast<uint64_t>(first) : 0;
}

// A table of 60 entries can have a length of 2^60. A __len could tell us one length, and Lua
// another.
lua_Integer PlainLength(lua_State* L) {
  luaL_argcheck(L, luaL_getmetafield(L, kSelf, "__len") == LUA_TNIL, kSelf,
                "a sandbox takes no __len here");
  return static_cast<lua_Integer>(lua_rawlen(L, kSelf));
}

// table.insert and table.remove shift nothing unless they are given a position.
template <int kCountWithPosition>
int CheckedShift(lua_State* L) {
  constexpr int kPosition = 2;
  if (lua_gettop(L) < kCountWithPosition || lua_isnil(L, kPosition)) return RunReplaced(L);
  return SpendAndRun(L, CountFromTo(luaL_checkinteger(L, kPosition), PlainLength(L)));
}

int CheckedMove(lua_State* L) {
  enum : int { kFrom = 2, kTo };
  return SpendAndRun(L, CountFromTo(luaL_checkinteger(L, kFrom), luaL_checkinteger(L, kTo)));
}

int CheckedConcat(lua_State* L) {
  enum : int { kFrom = 3, kTo };
  const lua_Integer last = lua_isnoneornil(L, kTo) ? PlainLength(L) : luaL_checkinteger(L, kTo);
  return SpendAndRun(L, CountFromTo(luaL_optinteger(L, kFrom, 1), last));
}

int CheckedUnpack(lua_State* L) {
  enum : int { kFrom = 2, kTo };
  const lua_Integer last = lua_isnoneornil(L, kTo) ? PlainLength(L) : luaL_checkinteger(L, kTo);
  return SpendAndRun(L, CountFromTo(luaL_optinteger(L, kFrom, 1), last));
}

int CompareForSort(lua_State* L) {
  constexpr int kOrder = lua_upvalueindex(1);
  LimitsOf(L).Spend(L, 1);
  if (lua_isnil(L, kOrder)) {
    lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
  } else {
    lua_pushvalue(L, kOrder);
    lua_insert(L, 1);
    lua_call(L, 2, 1);
  }
  return 1;
}

int CheckedSort(lua_State* L) {
  constexpr int kOrder = 2;
  lua_settop(L, kOrder);
  if (lua_isnil(L, kOrder) || lua_isfunction(L, kOrder)) lua_pushcclosure(L, CompareForSort, 1);
  return RunReplaced(L);
}

// Strings.

constexpr int kSearched = 1;
constexpr int kSought = 2;
constexpr int kSearchStart = 3;

int CheckedRepeat(lua_State* L) {
  constexpr int kCount = 2;
  constexpr int kCopiesInAnInstruction = 8;
  return SpendAndRun(L, CountFromTo(0, luaL_checkinteger(L, kCount)) / kCopiesInAnInstruction);
}

// As an offset, which may lie past the end.
size_t StartOfSearch(lua_State* L) {
  const auto size = static_cast<lua_Integer>(CheckText(L, kSearched).size());
  const lua_Integer start = luaL_optinteger(L, kSearchStart, 1);
  return static_cast<size_t>(
      std::clamp<lua_Integer>(start < 0 ? size + start : start - 1, 0, size + 1));
}

PatternWalk WalkOfArguments(lua_State* L) {
  return {L, LimitsOf(L), CheckText(L, kSearched), CheckText(L, kSought)};
}

int CheckedMatch(lua_State* L) {
  WalkOfArguments(L).Search(StartOfSearch(L), /*most_matches=*/1);
  return RunReplaced(L);
}

int CheckedFind(lua_State* L) {
  constexpr int kPlain = 4;
  const std::string_view sought = CheckText(L, kSought);
  if (lua_toboolean(L, kPlain) == 0 &&
      sought.find_first_of("^$*+?.([%-") != std::string_view::npos) {
    return CheckedMatch(L);
  }
  WalkOfArguments(L).SearchPlainly(StartOfSearch(L));
  return RunReplaced(L);
}

// Each match reads the whole of a replacement, which may add nothing to the result.
int CheckedSubstitute(lua_State* L) {
  enum : int { kReplacement = 3, kMostMatches };
  const lua_Integer most = luaL_optinteger(L, kMostMatches, LUA_MAXINTEGER);
  const uint64_t matches = WalkOfArguments(L).Search(0, CountFromTo(0, most));
  return SpendAndRun(L, matches * (ToText(L, kReplacement).size() / 8));
}

// Its upvalues are the text, the pattern, the offset to go on from, the end of the last match, and
// Lua's own iterator. After an error the two may be at different offsets, so that one is dropped.
int NextCheckedMatch(lua_State* L) {
  enum : int { kOffset = 3, kLastEnd, kIterator };
  const auto number = [L](int upvalue) {
    return static_cast<size_t>(vm::Upvalue(L, upvalue).integer());
  };
  const size_t end =
      PatternWalk(L, LimitsOf(L), vm::Upvalue(L, kSearched).text(), vm::Upvalue(L, kSought).text())
          .FindNext(number(kOffset), number(kLastEnd));
  lua_settop(L, 0);
  lua_pushvalue(L, lua_upvalueindex(kIterator));
  if (lua_isnil(L, -1)) return luaL_error(L, "the search has already failed");
  lua_pushvalue(L, -1);
  lua_pushnil(L);
  lua_replace(L, lua_upvalueindex(kIterator));
  if (end != PatternWalk::kNoMatch) {
    for (const int upvalue : {kOffset, kLastEnd}) {
      lua_pushinteger(L, static_cast<lua_Integer>(end));
      lua_replace(L, lua_upvalueindex(upvalue));
    }
  }
  lua_call(L, 0, LUA_MULTRET);
  lua_copy(L, 1, lua_upvalueindex(kIterator));
  return lua_gettop(L) - 1;
}

int CheckedMatches(lua_State* L) {
  const size_t start = StartOfSearch(L);
  CheckText(L, kSought);
  lua_settop(L, kSought);
  lua_pushinteger(L, static_cast<lua_Integer>(start));
  lua_pushinteger(L, -1);
  lua_pushvalue(L, kReplacedFunction);
  lua_pushvalue(L, kSearched);
  lua_pushvalue(L, kSought);
  lua_pushinteger(L, static_cast<lua_Integer>(start) + 1);
  lua_call(L, 3, 1);
  lua_pushcclosure(L, NextCheckedMatch, lua_gettop(L));
  return 1;
}

struct CheckedFunction {
  const char* library;
  const char* name;
  lua_CFunction replacement;
};

constexpr auto kCheckedFunctions = std::to_array<CheckedFunction>({
    {"_G", "load", CheckedLoad},
    {"_G", "collectgarbage", CheckedCollect},
    {"_G", "setmetatable", CheckedSetMetatable},
    {"_G", "getmetatable", CheckedGetMetatable},
    {"table", "insert", CheckedShift<3>},
    {"table", "remove", CheckedShift<2>},
    {"table", "move", CheckedMove},
    {"table", "concat", CheckedConcat},
    {"table", "unpack", CheckedUnpack},
    {"table", "sort", CheckedSort},
    {"string", "rep", CheckedRepeat},
    {"string", "find", CheckedFind},
    {"string", "match", CheckedMatch},
    {"string", "gsub", CheckedSubstitute},
    {"string", "gmatch", CheckedMatches},
});

}  // namespace

[[gnu::cold]] void InstallCheckedFunctions(lua_State* L) {
  for (const CheckedFunction& function : kCheckedFunctions) {
    lua_getglobal(L, function.library);
    lua_getfield(L, -1, function.name);
    lua_pushcclosure(L, function.replacement, 1);
    lua_setfield(L, -2, function.name);
    lua_pop(L, 1);
  }
}

}  // namespace zmeta::lua
