// `zlua`'s functions that close, name and add methods.
#include "runtime/binding/relations.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/closures.h"
#include "runtime/lua/dialect.h"
#include "runtime/lua/extensions.h"
#include "runtime/lua/library.h"
#include "runtime/lua/member_lookup.h"
#include "runtime/lua/type_table.h"

namespace zmeta::lua {
namespace {

MethodClosure ClosureArgument(Environment& environment, lua_State* L, int index) {
  const std::optional<MethodClosure> closure = ToMethodClosure(L, index);
  if (!closure) FailAsMismatch(environment, L, index, "a C# method");
  return *closure;
}

// Those of the closure's candidates that take the type arguments, closed.
std::vector<MemberBinding*> CloseCandidates(Environment& environment, lua_State* L,
                                            const MethodClosure& closure) {
  Binder& binder = environment.binder;
  const std::vector<TypeBinding*> arguments = TypeArguments(environment, L, kSecond);
  MemberBinding* only = closure.direct ? &closure.direct->member() : nullptr;
  const Overloads::Candidates open =
      only ? Overloads::Candidates(&only, 1) : closure.dispatcher->candidates();
  std::string refusal = Concat("no generic overload takes ", arguments.size(), " type arguments");
  std::vector<MemberBinding*> usable;
  for (MemberBinding* candidate : open) {
    if (!only && (!candidate->is_open() || candidate->record->generic_arity() != arguments.size()))
      continue;
    MemberBinding& closed = binder.Close(*candidate, arguments);
    if (std::string broken = FindBrokenConstraint(binder, closed); broken.empty()) {
      usable.push_back(&closed);
    } else {
      refusal = std::move(broken);
    }
  }
  if (usable.empty()) Fail(NameOf(*open.front()), ": ", refusal);
  return usable;
}

bool IsInUse(lua_State* L, Facade& facade, Scope scope, Kept& memos) {
  memos.PushTable(L);
  lua_pushvalue(L, kFirst);
  if (lua_rawget(L, -2) != LUA_TNIL) return !IsExtension(facade.environment, L, -1);
  const std::string_view name = ToView(L, kFirst);
  return name.starts_with("__") || name == "_default" ||
         (scope == Scope::kInstance && PushArrayMethod(L, facade, name)) ||
         facade.environment.dialect->PushMember(L, facade, scope, name) != Found::kNothing;
}

}  // namespace

int MakeGenericMethod(lua_State* L, Environment& environment) {
  const MethodClosure closure = ClosureArgument(environment, L, kFirst);
  // The map's keys never move, so they can serve as the candidates.
  auto& [candidates, closed] = *environment.closed_methods[closure.origin]
                                    .try_emplace(CloseCandidates(environment, L, closure))
                                    .first;
  const Overloads::Candidates kept = candidates;
  closed.PushOnce(L, [&] { PushMethods(L, *closure.origin, kept); });
  return 1;
}

int RegisterMethod(lua_State* L, Environment& environment) {
  const std::string_view name = StringArgument(environment, L, kFirst);
  const MethodClosure closure = ClosureArgument(environment, L, kSecond);
  if (closure.direct == nullptr) {
    Fail(NameOf(*closure.dispatcher->candidates().front()),
         " is a dispatcher. Take one overload by its signature key");
  }
  Facade& facade = *closure.origin;
  PushTypeTable(environment, L, facade.type);  // Which makes `statics`.
  const Scope scope =
      closure.direct->member().is(fb::MemberFlags::Static) ? Scope::kStatic : Scope::kInstance;
  Kept& memos = scope == Scope::kStatic ? facade.statics : facade.instance_members;
  if (IsInUse(L, facade, scope, memos))
    Fail("the name '", name, "' is already in use in ", NameOf(facade.type));
  lua_settop(L, kSecond);
  memos.Push(L);
  Memoize(L, kFirst);
  return 0;
}

int UseExtensionsOf(lua_State* L, Environment& environment) {
  UseExtensions(environment, L, TypeArgument(environment, L, kFirst));
  return 0;
}

}  // namespace zmeta::lua
