// The classes of extension methods that [LuaExtension] and <ZLuaExtensions> give to each type.
//
// Such a class often lies in an assembly that depends on the extended type's, and a plan must not
// change with those. So a plan gets each name as it was written, and only the warnings look it up.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/planner/assemblies/assembly_set.h"
#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/hierarchy.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/rule_file.h"

namespace zmeta::planner {

class ExtensionClasses {
 public:
  // All the arguments must outlive the object.
  ExtensionClasses(const std::vector<FileRule>& rules, const AssemblySet& assemblies,
                   Resolver& resolver, Hierarchy& hierarchy);

  // Those of the type and of its supertypes, sorted, each as an ExtensionClassName.
  std::vector<std::string_view> Of(const Definition& type);

  // Names each rule, and each attribute in an input, that gives scripts nothing.
  void WarnOfIdleClasses(const Warn& warn);

 private:
  const Definition* FindExtended(const FileRule& rule);
  const std::set<std::string>& GivenTo(const Definition& type);
  bool IsExtensionClass(std::string_view name);

  const std::vector<FileRule>& rules_;
  const AssemblySet& assemblies_;
  Resolver& resolver_;
  Hierarchy& hierarchy_;
  std::unordered_map<const Definition*, std::set<std::string>> from_rules_;
  std::unordered_map<const Definition*, std::set<std::string>> given_;  // Fills as it is asked for.
};

}  // namespace zmeta::planner
