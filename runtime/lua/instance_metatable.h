// The metatables of instances. A type's are made when its first instance is.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

void PushNewInstanceMetatable(lua_State* L, Facade& facade, Form form);

inline void PushInstanceMetatable(lua_State* L, Facade& facade, Form form) {
  facade.metatables[form == Form::kObject ? 0 : 1].PushOnce(
      L, [&] { PushNewInstanceMetatable(L, facade, form); });
}

}  // namespace zmeta::lua
