#include "runtime/lua/calls/overloads.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "platform/error.h"
#include "runtime/lua/calls/call_sites.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/short_list.h"

namespace zmeta::lua {
namespace {

struct Dispatchers {
  AddressMap<Member*, Overloads*> by_list;
};

std::string ListKeys(Candidates candidates) {
  std::string text;
  for (Member* candidate : candidates) text += Concat("\n  ", SignatureKeyOf(*candidate));
  return text;
}

}  // namespace

Overloads& Overloads::Of(Environment& environment, Candidates candidates) {
  auto& by_list = environment.Get<Dispatchers>().by_list;
  if (Overloads* const* known = by_list.Find(candidates.data())) return **known;
  Arena& arena = environment.arena;
  return *by_list.Set(arena, candidates.data(), &arena.New<Overloads>(environment, candidates));
}

[[gnu::noinline]] Method* Overloads::ChooseSlowly(lua_State* L, Arguments arguments,
                                                  const Decision* known) {
  if (known == nullptr) return Decide(L, arguments);
  if (!known->depends_on_site) return nullptr;
  Method* method = environment_.Get<CallSites>().Recall(L, known, arguments);
  return method ? method : Decide(L, arguments);
}

[[gnu::noinline]] Method* Overloads::Decide(lua_State* L, Arguments arguments) {
  SiteRanker ranker(environment_, L);
  ShortList<LuaValue, 16> values;
  for (int i = arguments.first; i < arguments.end(); ++i) values.push_back(ranker.ValueAt(i));
  const Choice choice =
      ChooseOverload(ranker, candidates_, {values.data(), values.size()}, extensions_);
  if (choice.unclear) {
    Fail(NameOf(*candidates_.front()), ": ",
         ExplainUnclear(*choice.unclear - (extensions_.empty() ? 0 : 1), ranker.dialect()),
         ListKeys(candidates_), ListKeys(extensions_));
  }
  Method* method = choice.member ? &Method::Of(environment_, *choice.member) : nullptr;
  const bool depends_on_site = ranker.has_read_site();
  decisions_.Remember(environment_, L, arguments,
                      {depends_on_site ? nullptr : method, depends_on_site});
  if (depends_on_site && method != nullptr) {
    const Decision* question = decisions_.Find(environment_, L, arguments);
    if (question) environment_.Get<CallSites>().Remember(L, question, arguments, ranker, *method);
  }
  return method;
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

  // Scripts for xLua know this error by those two words.
  const bool is_xlua = environment_.dialect->name() == DialectName::kXLua;
  std::string text =
      Concat(NameOf(first), is_xlua ? ": invalid arguments" : "", ": no overload takes (");
  for (int index = arguments.first; index < arguments.end(); ++index) {
    text += Concat(index == arguments.first ? "" : ", ", Describe(environment_, L, index));
  }
  text += Concat("). The candidates are:", ListKeys(candidates_), ListKeys(extensions_));
  if (std::any_of(candidates_.begin(), candidates_.end(), std::mem_fn(&Member::is_open))) {
    text += "\nWhere type arguments cannot be inferred, give them with zlua.make_generic_method";
  }
  Fail(text, HintAtCall(environment_, L, first, arguments));
}

}  // namespace zmeta::lua
