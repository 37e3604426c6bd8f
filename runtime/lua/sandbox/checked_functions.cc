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

// A metamethod, or a long chain of them, can make each element slow. So long work on a value that
// has a metatable is done on a *proxy*, which spends at each use. No script can get hold of one.
enum ProxyEvent : int { kProxyGet, kProxySet, kProxyLength, kProxyEquals };

[[gnu::cold]] int UseProxy(lua_State* L) {
  LimitsOf(L).Spend(L, 1);
  lua_getiuservalue(L, kSelf, 1);
  lua_replace(L, kSelf);
  switch (vm::Upvalue(L, 1).integer()) {
    case kProxyGet:
      return lua_gettable(L, kSelf), 1;
    case kProxySet:
      return lua_settable(L, kSelf), 0;
    case kProxyLength:
      return lua_len(L, kSelf), 1;
    default:
      lua_getiuservalue(L, 2, 1);
      return lua_pushboolean(L, lua_compare(L, kSelf, -1, LUA_OPEQ)), 1;
  }
}

[[gnu::cold]] void ReplaceWithProxy(lua_State* L, int index) {
  static constexpr std::array kEvents{"__index", "__newindex", "__len", "__eq"};
  lua_newuserdatauv(L, 0, 1);
  lua_pushvalue(L, index);
  lua_setiuservalue(L, -2, 1);
  lua_createtable(L, 0, kEvents.size());
  for (int event = kProxyGet; event <= kProxyEquals; ++event) {
    lua_pushinteger(L, event);
    lua_pushcclosure(L, UseProxy, 1);
    lua_setfield(L, -2, kEvents[event]);
  }
  lua_setmetatable(L, -2);
  lua_replace(L, index);
}

bool NeedsProxy(lua_State* L, int index, uint64_t elements) {
  constexpr uint64_t kMostUnwatchedElements = 100;
  if (elements <= kMostUnwatchedElements || lua_getmetatable(L, index) == 0) return false;
  lua_pop(L, 1);
  return true;
}

int RunOnElements(lua_State* L, uint64_t elements) {
  if (NeedsProxy(L, kSelf, elements)) ReplaceWithProxy(L, kSelf);
  return SpendAndRun(L, elements);
}

// table.insert and table.remove shift nothing unless they are given a position.
template <int kCountWithPosition>
int CheckedShift(lua_State* L) {
  constexpr int kPosition = 2;
  if (lua_gettop(L) < kCountWithPosition || lua_isnil(L, kPosition)) return RunReplaced(L);
  return RunOnElements(L, CountFromTo(luaL_checkinteger(L, kPosition), PlainLength(L)));
}

int CheckedMove(lua_State* L) {
  enum : int { kFrom = 2, kTo, kPlace, kOtherTable };
  const uint64_t elements = CountFromTo(luaL_checkinteger(L, kFrom), luaL_checkinteger(L, kTo));
  const int target = lua_isnoneornil(L, kOtherTable) ? kSelf : kOtherTable;
  if (!NeedsProxy(L, kSelf, elements) && !NeedsProxy(L, target, elements)) {
    return SpendAndRun(L, elements);
  }
  // Lua compares the two to find an overlap, so both are proxies or neither is.
  ReplaceWithProxy(L, kSelf);
  if (target != kSelf) ReplaceWithProxy(L, target);
  SpendAndRun(L, elements);
  lua_getiuservalue(L, target, 1);
  return 1;
}

int CheckedConcat(lua_State* L) {
  enum : int { kFrom = 3, kTo };
  const lua_Integer last = lua_isnoneornil(L, kTo) ? PlainLength(L) : luaL_checkinteger(L, kTo);
  return RunOnElements(L, CountFromTo(luaL_optinteger(L, kFrom, 1), last));
}

int CheckedUnpack(lua_State* L) {
  enum : int { kFrom = 2, kTo };
  const lua_Integer last = lua_isnoneornil(L, kTo) ? PlainLength(L) : luaL_checkinteger(L, kTo);
  return RunOnElements(L, CountFromTo(luaL_optinteger(L, kFrom, 1), last));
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

// Its upvalue is gsub's function or table, each use of which may be slow and run no Lua.
int ReplaceMatch(lua_State* L) {
  constexpr int kReplacer = lua_upvalueindex(1);
  LimitsOf(L).Spend(L, 1);
  if (lua_istable(L, kReplacer)) {
    lua_settop(L, 1);
    lua_gettable(L, kReplacer);
  } else {
    lua_pushvalue(L, kReplacer);
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
  }
  return 1;
}

// Each match reads the whole of a replacement, which may add nothing to the result.
int CheckedSubstitute(lua_State* L) {
  enum : int { kReplacement = 3, kMostMatches };
  const lua_Integer most = luaL_optinteger(L, kMostMatches, LUA_MAXINTEGER);
  const uint64_t matches = WalkOfArguments(L).Search(0, CountFromTo(0, most));
  if (lua_istable(L, kReplacement) || lua_isfunction(L, kReplacement)) {
    lua_pushvalue(L, kReplacement);
    lua_pushcclosure(L, ReplaceMatch, 1);
    lua_replace(L, kReplacement);
  }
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
