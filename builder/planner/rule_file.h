// The XML files that say what attributes would, for assemblies which cannot be edited and for the
// lists of xLua, which only running code can read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "builder/planner/member.h"

namespace zmeta::planner {

struct FileRule {
  // The kinds from kEvaluated on are the elements of <XLuaLists>.
  enum class Kind {
    kAlias,
    kMarshal,
    kExtension,
    kEvaluated,
    kLuaCallCSharp,
    kPrivateAccessible,
    kBlackList
  };
  // What `member` names. An entry of a list does not say, and has kType.
  enum class Target { kType, kField, kProperty, kMethod };

  bool is_list_entry() const { return kind >= Kind::kEvaluated; }

  // What the rule is about, such as "Game.Shop.Buy(System.Int32), parameter 0, in Game".
  std::string Subject() const;

  Kind kind = Kind::kAlias;
  std::string file;
  std::string assembly;
  std::string type;
  Target target = Target::kType;
  std::string member;
  // Without one, the rule covers every overload.
  std::optional<std::string> signature;
  // Of a method's marshal rule: 0 is the result and 1 the first parameter.
  uint32_t sequence = 0;

  // Each of these is set in the rules of its kind.
  std::string alias;
  OptionalRule marshal;
  std::string extension_class;  // Such as "Game.Tweens, Game".
  std::string mvid;  // Of the build that was evaluated, in lower case. Empty stands for any build.
};

// Throws BuildError for anything that it does not understand, so that no typo passes in silence.
std::vector<FileRule> ReadRuleFile(const std::filesystem::path& path);

}  // namespace zmeta::planner
