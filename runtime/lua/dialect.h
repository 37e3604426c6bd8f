// The choices that make up what scripts see. This class makes ZLua's; a subclass may make others.
//
// A dialect is asked when a type or member is first used, and on a call's general path. It is never
// asked on a quick path, so no dialect slows another.
#pragma once

#include "runtime/lua/member_lookup.h"
#include "runtime/lua/ranking.h"

namespace zmeta::lua {

class Dialect {
 public:
  explicit Dialect(Environment& environment) : environment_(environment) {}
  Dialect(const Dialect&) = delete;
  Dialect& operator=(const Dialect&) = delete;
  virtual ~Dialect() = default;

  virtual void InstallGlobals(lua_State* L);

  // Types and members.

  // Pushes one value, which the indexer then remembers.
  virtual Found PushMember(lua_State* L, Facade& facade, Scope scope, std::string_view name);
  // Pushes the type table's __call, or throws.
  virtual void PushConstructor(lua_State* L, Facade& facade);
  // May change the new instance metatable on top of the stack.
  virtual void FinishMetatable(lua_State* /*L*/, Facade& /*facade*/) {}

  // Values.

  virtual const Converter& NewConverter(TypeBinding& type);
  // For a value that neither fits a type nor has a C# conversion to it: how well the dialect can
  // make it fit, and, if at all, a value that stands for it and does fit.
  virtual Level RankSubstitute(lua_State* /*L*/, int /*index*/, TypeBinding& /*type*/) {
    return Level::kNone;
  }
  virtual void PushSubstitute(lua_State* /*L*/, int /*index*/, TypeBinding& /*type*/) {}

  // Calls.

  // May push amended arguments for a method whose signature is known, and return where they are.
  virtual Arguments AmendArguments(lua_State* /*L*/, const MemberBinding& /*method*/,
                                   Arguments arguments) {
    return arguments;
  }
  // Whether a delegate's by-ref parameters reach Lua as opaque handles. If not, they are passed by
  // value and assigned from further results, and a missing result counts as its type's default.
  virtual bool PassesHandlesTo(const TypeBinding& /*delegate*/) const { return true; }

 protected:
  Environment& environment_;
};

}  // namespace zmeta::lua
