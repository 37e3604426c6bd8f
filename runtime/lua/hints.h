// Help with names: "did you mean" for errors, and the names that a REPL can complete.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

// Lets the two lua_CFunctions below find the environment.
void InstallHints(Environment& environment, lua_State* L);
// Null before that.
Environment* FindEnvironment(lua_State* L);

// ". Did you mean 'X'?", or empty.
std::string SuggestMember(Facade& facade, Scope scope, std::string_view wrong);

// Under this key, the metatable of a lazy table has a function that lists what it can hold.
inline constexpr char kNamesEvent[] = "__names";

// Adds the full names of a plan's visible types to `environment.name_buffer`.
void CollectTypeNames(Environment& environment, const Plan& plan);
// Returns that buffer as a sequence.
int ReturnNames(Environment& environment, lua_State* L);

// A message handler. It adds a traceback, and a suggestion if the error is about the nil that a
// misspelt name has just given.
int ExplainError(lua_State* L);

// Returns a sequence of the names that its argument answers to, beyond its raw keys. With a true
// second argument, a type or an object gives only its methods.
int ListNames(lua_State* L);

}  // namespace zmeta::lua
