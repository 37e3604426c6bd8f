// The aliases and marshal rules of all rule files, each tied to the rows that it is about.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "builder/metadata/token.h"
#include "builder/planner/assemblies/assembly_set.h"
#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/resolver.h"
#include "builder/planner/rule_file.h"

namespace zmeta::planner {

// Where a rule can lie: on a TypeDef, Field or Property, or in a MethodDef's signature.
struct Site {
  metadata::Token token;
  uint32_t sequence = 0;  // As in FileRule.
};

class RuleBook {
 public:
  // Two rules for one site are a BuildError. `rules` must outlive the book.
  RuleBook(const std::vector<FileRule>& rules, const AssemblySet& assemblies, Resolver& resolver);

  void WarnOfIdleRules(const Warn& warn) const;

  // Null if there is none.
  const FileRule* FindAlias(const Assembly& assembly, metadata::Token method) const;
  const FileRule* FindMarshalRule(const Assembly& assembly, Site site) const;

 private:
  using Key = std::tuple<const Assembly*, uint32_t, uint32_t>;
  using Index = std::map<Key, const FileRule*>;

  static const FileRule* Find(const Index& index, const Assembly& assembly, Site site);
  bool Bind(const FileRule& rule, const Definition& type);

  std::vector<const FileRule*> idle_rules_;
  Index aliases_;
  Index marshal_rules_;
};

}  // namespace zmeta::planner
