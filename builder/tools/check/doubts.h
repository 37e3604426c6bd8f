// Judges the uses of members that could not be followed for certain, by their names alone. It needs
// all the scripts' names, so it comes after the last walk.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "builder/tools/check/flow/context.h"
#include "builder/tools/check/near_misses.h"

namespace zmeta::check {

class Doubts {
 public:
  explicit Doubts(Context& context) : context_(context) {}

  // Whether it may reach C#, and its owner was not even guessed.
  bool IsUnfollowed(const DoubtfulUse& use);
  // The finding, if any.
  std::optional<std::string> Judge(const DoubtfulUse& use);

 private:
  bool IsScriptsOwn(const DoubtfulUse& use) const;
  bool IsCSharpName(std::string_view name);
  std::optional<std::string> JudgeStripped(const DoubtfulUse& use);
  // The name of C#'s that one slip of a finger turns into this one, or nothing.
  std::string_view NearMissOf(std::string_view name);

  Context& context_;
  std::optional<NearMisses> near_misses_;  // Empty until needed.
  std::unordered_map<std::string_view, std::string_view> meant_by_name_;
};

}  // namespace zmeta::check
