#include "runtime/lua/calls/overloads.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "platform/error.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/stack_ranker.h"

namespace zmeta::lua {

Method* Overloads::Choose(lua_State* L, Arguments arguments) {
  if (arguments.count < 0) return nullptr;
  if (arguments.count > kMaxRememberedArguments) return Decide(L, arguments);
  std::array<Shape, kMaxRememberedArguments> buffer;
  const std::span<Shape> shapes(buffer.data(), arguments.count);
  uint32_t hash = 0;
  for (int i = 0; i < arguments.count; ++i) {
    shapes[i] = ShapeOf(environment_, L, arguments.first + i);
    if (!shapes[i].is_known()) return Decide(L, arguments);
    hash = (hash + static_cast<uint32_t>(shapes[i].kind)) * 0x9E3779B1U;
  }

  Decision*& chain = decisions_[hash >> 28];
  for (const Decision* decision = chain; decision != nullptr; decision = decision->next) {
    if (std::equal(shapes.begin(), shapes.end(), decision->shapes.begin(), decision->shapes.end(),
                   std::equal_to())) {
      return decision->method;
    }
  }
  Method* method = Decide(L, arguments);
  if (decision_count_ < kMaxDecisions) {
    ++decision_count_;
    chain = &environment_.arena.New<Decision>(chain, environment_.arena.Copy(shapes), method);
  }
  return method;
}

Method* Overloads::Decide(lua_State* L, Arguments arguments) const {
  StackRanker ranker(environment_, L);
  std::vector<LuaValue> values;
  values.reserve(arguments.count);
  for (int i = arguments.first; i < arguments.end(); ++i) values.push_back(ranker.ValueAt(i));
  Member* chosen = ChooseOverload(ranker, candidates_, values);
  return chosen ? &Method::Of(environment_, *chosen) : nullptr;
}

void Overloads::FailAsUnmatched(lua_State* L, Arguments arguments) const {
  const Member& first = *candidates_.front();
  if (!first.is_constructor() && !first.is(fb::MemberFlags::Static)) {
    const Instance* receiver = ToInstance(L, arguments.receiver, environment_);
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
