// Aliases and marshal rules, from attributes or else from rule files. An illegal one is a
// BuildError: leaving it out would silently change what scripts see.
#pragma once

#include <string>
#include <string_view>

#include "builder/planner/assemblies/attributes.h"
#include "builder/planner/assemblies/hierarchy.h"
#include "builder/planner/member.h"
#include "builder/planner/rule_book.h"

namespace zmeta::planner {

class Annotator {
 public:
  Annotator(const RuleBook& rule_book, Hierarchy& hierarchy)
      : rule_book_(rule_book), hierarchy_(hierarchy) {}

  // Empty if the method has none of its own.
  std::string_view AliasOf(const Definition& type, metadata::MethodDef method,
                           const Attributes& attributes, Role role) const;

  // The rule at a site within `type`, where values of type `value` pass.
  OptionalRule RuleOf(const Definition& type, Site site, const Attributes& attributes,
                      const Type& value);

  // Gives the rule files' rules to the result and the parameters that have no attribute.
  void ApplyFileRules(const Definition& type, metadata::MethodDef method, Member& member);

  // Gives a property's rule to the getter's result or the setter's value, unless that has its own.
  void ApplyPropertyRule(const Definition& type, metadata::Property property, Member& accessor);

 private:
  OptionalRule FileRuleAt(const Definition& type, Site site, const Type& value);

  // These give the reason why a rule is illegal, or nothing.
  std::string FaultOf(const MarshalRule& rule, const Definition& type, Site site,
                      const Type& value);
  std::string FaultInMemberList(const MarshalRule& rule, const Definition& listed_type);

  const RuleBook& rule_book_;
  Hierarchy& hierarchy_;
};

}  // namespace zmeta::planner
