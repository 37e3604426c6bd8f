// Lua's private headers, with the additions of third_party/lua/seam.patch. Only this folder may use
// their names.
#pragma once

#include <lua.hpp>

extern "C" {
#include <lua_private/ldebug.h>
#include <lua_private/ldo.h>
#include <lua_private/lfunc.h>
#include <lua_private/lgc.h>
#include <lua_private/lopcodes.h>
#include <lua_private/lstate.h>
#include <lua_private/lstring.h>
#include <lua_private/ltable.h>
#include <lua_private/lvm.h>
}
