// The global `uint64`, which reads Lua's integers as unsigned.
#include <charconv>

#include "runtime/lua/state/guard.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "runtime/lua/zlua/library.h"

namespace zmeta::lua::xlua {
namespace {

uint64_t Unsigned(Environment& environment, lua_State* L, int index) {
  return static_cast<uint64_t>(IntegerArgument(environment, L, index));
}

int Return(lua_State* L, uint64_t number) {
  lua_pushinteger(L, static_cast<lua_Integer>(number));
  return 1;
}

int ToString(lua_State* L, Environment& environment) {
  PushOwnedText(L, Concat(Unsigned(environment, L, kFirst)));
  return 1;
}

int Parse(lua_State* L, Environment& environment) {
  const std::string_view text = StringArgument(environment, L, kFirst);
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* end = text.data() + text.size();
  uint64_t number = 0;
  const auto read = std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, number,
                                    is_hexadecimal ? 16 : 10);
  if (read.ec != std::errc() || read.ptr != end)
    Fail("uint64.parse: '", text, "' is no System.UInt64");
  return Return(L, number);
}

int Compare(lua_State* L, Environment& environment) {
  const uint64_t left = Unsigned(environment, L, kFirst);
  const uint64_t right = Unsigned(environment, L, kSecond);
  lua_pushinteger(L, static_cast<int>(left > right) - static_cast<int>(left < right));
  return 1;
}

uint64_t Divisor(Environment& environment, lua_State* L) {
  const uint64_t divisor = Unsigned(environment, L, kSecond);
  if (divisor == 0) Fail("uint64: division by zero");
  return divisor;
}

int Divide(lua_State* L, Environment& environment) {
  return Return(L, Unsigned(environment, L, kFirst) / Divisor(environment, L));
}

int Remainder(lua_State* L, Environment& environment) {
  return Return(L, Unsigned(environment, L, kFirst) % Divisor(environment, L));
}

}  // namespace

void PushUInt64Library(Environment& environment, lua_State* L) {
  lua_createtable(L, 0, 5);
  SetClosure<ToString>(L, "tostring", environment);
  SetClosure<Parse>(L, "parse", environment);
  SetClosure<Compare>(L, "compare", environment);
  SetClosure<Divide>(L, "divide", environment);
  SetClosure<Remainder>(L, "remainder", environment);
}

}  // namespace zmeta::lua::xlua
