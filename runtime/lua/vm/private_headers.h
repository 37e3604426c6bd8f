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

#ifdef __EMSCRIPTEN__
#include <csetjmp>

// With Emscripten's JavaScript exceptions, a call inside a `try` stops a longjmp and returns as if
// nothing had happened, which would swallow a Lua error. The compiler adds the code that passes a
// longjmp on only to a file that itself calls longjmp. So every file that can raise has this.
[[gnu::used]] inline void ZmetaCallLongjmp(std::jmp_buf place) { std::longjmp(place, 1); }
#endif
