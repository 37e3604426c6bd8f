// `zlua`'s functions that close, name and add methods.
#include <map>
#include <optional>

#include "platform/error.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/types/arrays.h"
#include "runtime/lua/types/extensions.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/zlua/library.h"
#include "schema/model/members.h"
#include "schema/model/relations.h"

namespace zmeta::lua {
namespace {

// The closures that `zlua.make_generic_method` has made, so that equal requests give the same one.
struct ClosedMethods {
  std::map<TypeView*, std::map<std::vector<Member*>, Anchor>> by_origin;
};

MethodClosure ClosureArgument(Environment& environment, lua_State* L, int index) {
  const std::optional<MethodClosure> closure = ToMethodClosure(L, index);
  if (!closure) FailAsMismatch(environment, L, index, "a C# method");
  return *closure;
}

// Those of the closure's candidates that take the type arguments, closed.
std::vector<Member*> CloseCandidates(Environment& environment, lua_State* L,
                                     const MethodClosure& closure) {
  Binder& binder = environment.binder;
  const std::vector<Type*> arguments = TypeArguments(environment, L, kSecond);
  const Candidates open = closure.candidates();
  std::string refusal = Concat("no generic overload takes ", arguments.size(), " type arguments");
  std::vector<Member*> usable;
  for (Member* candidate : open) {
    const bool takes =
        candidate->is_open() && candidate->record->generic_arity() == arguments.size();
    if (!takes && closure.direct == nullptr) continue;
    Member& closed = binder.Close(*candidate, arguments);
    if (std::string broken = FindBrokenConstraint(binder, closed); broken.empty()) {
      usable.push_back(&closed);
    } else {
      refusal = std::move(broken);
    }
  }
  if (usable.empty()) Fail(NameOf(*open.front()), ": ", refusal);
  return usable;
}

bool IsInUse(lua_State* L, TypeView& view, Scope scope) {
  const std::string_view name = ToText(L, kFirst);
  if (scope == Scope::kStatic ? !view.statics.table()[vm::At(L, kFirst)].is_nil()
                              : view.environment.Get<Extensions>().IsReserved(view, name)) {
    return true;
  }
  return name.starts_with("__") || name == "_default" ||
         (scope == Scope::kInstance && PushArrayMethod(L, view, name)) ||
         FindGroup(view.type, scope, name) != nullptr ||
         FindBySignatureKey(view.environment.binder, view.type, scope, name) != nullptr;
}

}  // namespace

int MakeGenericMethod(lua_State* L, Environment& environment) {
  const MethodClosure closure = ClosureArgument(environment, L, kFirst);
  // The map's keys never move, so they can serve as the candidates.
  auto& [candidates, closed] = *environment.Get<ClosedMethods>()
                                    .by_origin[closure.origin]
                                    .try_emplace(CloseCandidates(environment, L, closure))
                                    .first;
  const Candidates kept = candidates;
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
  TypeView& view = *closure.origin;
  PushTypeTable(environment, L, view.type);  // This makes `view.statics`.
  const Scope scope =
      closure.direct->member().is(fb::MemberFlags::Static) ? Scope::kStatic : Scope::kInstance;
  Anchor& members = scope == Scope::kStatic ? view.statics : view.instance_members;
  members.PushTable(L);
  if (IsInUse(L, view, scope))
    Fail("the name '", name, "' is already in use in ", NameOf(view.type));
  lua_settop(L, kSecond);
  members.Push(L);
  StoreUnderKey(L, kFirst);
  if (scope == Scope::kInstance) environment.Get<Extensions>().Reserve(view, name);
  return 0;
}

int UseExtensionsOf(lua_State* L, Environment& environment) {
  environment.Get<Extensions>().Use(L, TypeArgument(environment, L, kFirst));
  return 0;
}

}  // namespace zmeta::lua
