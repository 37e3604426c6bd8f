// Choices of overload that depend on how a script has written an argument. Its bytecode is read
// once, and the choice is noted beside the call.
#pragma once

#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "runtime/lua/values/stack_ranker.h"

namespace zmeta::lua {

class Method;

// The arguments that were taken for an enum's constants, by their places on the stack.
using ConstantArguments = std::vector<std::pair<int, lua_Integer>>;

// For the arguments of the running C function.
class SiteRanker final : public StackRanker {
 public:
  using StackRanker::StackRanker;

  Wording WordingOf(const LuaValue& argument, TypeList enums) override;

  bool has_read_site() const { return has_read_site_; }
  // Whether the answers hold for each later call from that site with the same `constants`.
  bool is_lasting() const { return is_lasting_; }
  const ConstantArguments& constants() const { return constants_; }

 private:
  ConstantArguments constants_;
  bool has_read_site_ = false;
  bool is_lasting_ = true;
};

class CallSites {
 public:
  // `question` is any address that stands for one dispatcher and the shapes of the arguments.
  // Null if the running C function's call site has no choice for it.
  Method* Recall(lua_State* L, const void* question, Arguments arguments) const;
  void Remember(lua_State* L, const void* question, Arguments arguments, const SiteRanker& ranker,
                Method& method);

 private:
  // Sites that choose alike share one of these, so their number does not grow as code is loaded.
  struct SiteChoice {
    auto tied() const { return std::tie(question, first_argument, constants, method, earlier); }
    bool operator<(const SiteChoice& other) const { return tied() < other.tied(); }

    const void* question;
    int first_argument;
    ConstantArguments constants;
    Method* method;
    uint32_t earlier;  // The site's note before this one.
  };

  std::map<SiteChoice, uint32_t> notes_;
  std::vector<const SiteChoice*> by_note_{nullptr};
};

}  // namespace zmeta::lua
