#include "runtime/lua/calls/overloads.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "platform/error.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/stack_ranker.h"
#include "schema/model/short_list.h"

namespace zmeta::lua {
namespace {

struct Dispatchers {
  AddressMap<Member*, Overloads*> by_list;
};

}  // namespace

Overloads& Overloads::Of(Environment& environment, Candidates candidates) {
  auto& by_list = environment.Get<Dispatchers>().by_list;
  if (Overloads* const* known = by_list.Find(candidates.data())) return **known;
  Arena& arena = environment.arena;
  return *by_list.Set(arena, candidates.data(), &arena.New<Overloads>(environment, candidates));
}

[[gnu::noinline]] Method* Overloads::Decide(lua_State* L, Arguments arguments) {
  StackRanker ranker(environment_, L);
  ShortList<LuaValue, 16> values;
  for (int i = arguments.first; i < arguments.end(); ++i) values.push_back(ranker.ValueAt(i));
  Member* chosen = ChooseOverload(ranker, candidates_, {values.data(), values.size()});
  Method* method = chosen ? &Method::Of(environment_, *chosen) : nullptr;
  return decisions_.Remember(environment_, L, arguments, method);
}

void Overloads::FailAsUnmatched(lua_State* L, Arguments arguments) const {
  const Member& first = *candidates_.front();
  if (!first.is_constructor() && !first.is(fb::MemberFlags::Static)) {
    const Instance* receiver = ToInstance(L, arguments.receiver);
    const auto accepts = [&](Member* candidate) {
      Binder& binder = environment_.binder;
      return binder.IsAssignable(binder.ClassOf(*candidate->owner), receiver->klass);
    };
    if (receiver == nullptr || std::none_of(candidates_.begin(), candidates_.end(), accepts)) {
      FailWithoutReceiver(environment_, L, arguments.receiver, first);
    }
  }

  std::string text = Concat(NameOf(first), ": no overload takes (");
  for (int index = arguments.first; index < arguments.end(); ++index) {
    text += Concat(index == arguments.first ? "" : ", ", Describe(environment_, L, index));
  }
  text += "). The candidates are:";
  for (Member* candidate : candidates_) text += Concat("\n  ", SignatureKeyOf(*candidate));
  if (std::any_of(candidates_.begin(), candidates_.end(), std::mem_fn(&Member::is_open))) {
    text += "\nWhere type arguments cannot be inferred, give them with zlua.make_generic_method";
  }
  Fail(text, HintAtCall(environment_, L, first, arguments));
}

}  // namespace zmeta::lua
