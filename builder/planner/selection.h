// What --include, --exclude and the black lists leave for scripts to see.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/hierarchy.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/xlua_lists.h"

namespace zmeta::planner {

// Globs over an assembly's name, a type's full name, or "Type.Member". What matches an assembly or
// a type covers all that lies in it. Exclusion wins; with no includes, everything is included.
struct Patterns {
  std::vector<std::string> include;
  std::vector<std::string> exclude;
};

enum class Exposure {
  kExcluded,  // Hidden, and derived types do not get its members.
  kUnnamed,   // Hidden, because nothing includes it. Derived types still inherit from it.
  kPartial,   // Only the members that a pattern names.
  kWhole,
};

class Selection {
 public:
  Selection(Patterns patterns, const XLuaLists& lists, Resolver& resolver, Hierarchy& hierarchy);

  Exposure ExposureOf(const Definition& type);

  bool has_exclusions() const { return !patterns_.exclude.empty(); }

  // Whether a pattern names this member, be it declared by `type` or inherited. An accessor also
  // goes by the name of its owner, the property or event.
  bool Includes(const Definition& type, std::string_view name, std::string_view owner_name) const;
  bool Excludes(const Definition& type, std::string_view name, std::string_view owner_name) const;

  const BlackList& BlackListOf(const Definition& type) const { return lists_.BlackListOf(type); }

  void WarnOfIdlePatterns(const std::vector<const Assembly*>& assemblies, const Warn& warn);

 private:
  std::vector<Exposure> Expose(const Assembly& assembly);
  bool MatchesAnyMember(const std::vector<std::string>& globs, const Definition& type);
  bool MatchesMemberOfBase(const std::vector<std::string>& globs, const Definition& type);
  bool MatchesExplicitImplementation(const std::vector<std::string>& globs, const Definition& type);

  Patterns patterns_;
  const XLuaLists& lists_;
  Resolver& resolver_;
  Hierarchy& hierarchy_;
  std::unordered_map<const Assembly*, std::vector<Exposure>> exposures_;  // By Definition::index.
};

}  // namespace zmeta::planner
