// What ZLua.dll asks of a Lua value that it holds. runtime/managed/LuaReference.cs is the other
// side.
#pragma once

#include <cstdint>

#include "runtime/host/callback.h"

namespace zmeta::lua {

// `operands` is the field `type` of a ZLua.LuaOperands. What `number` brings and takes back depends
// on the verb. It fails as HeldValues::Enter does.
host::CallbackOutcome ServeRequest(uint64_t id, int verb, int64_t& number,
                                   void** operands) noexcept;

}  // namespace zmeta::lua
