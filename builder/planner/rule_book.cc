#include "builder/planner/rule_book.h"

#include <string>

#include "builder/planner/assemblies/row_spelling.h"

namespace zmeta::planner {
namespace {

[[noreturn]] void FailAsDuplicate(const FileRule& first, const FileRule& second) {
  throw BuildError(second.file, ": duplicate rule for ", second.Subject(), "; the first is in ",
                   first.file);
}

const Definition* FindPlannedType(const FileRule& rule, const AssemblySet& assemblies,
                                  Resolver& resolver) {
  const Assembly* assembly = assemblies.Find(rule.assembly);
  if (assembly == nullptr) return nullptr;
  const Definition* type = resolver.DirectoryOf(*assembly).Find(rule.type);
  return type != nullptr && type->is_listed() ? type : nullptr;
}

bool MatchesMethod(const FileRule& rule, const Definition& type, metadata::MethodDef method) {
  return method.is_public() && method.name() == rule.member &&
         rule.sequence <= method.signature().parameter_count() &&
         (!rule.signature || *rule.signature == SpellParameters(type.assembly->image(), method));
}

std::vector<metadata::Token> RowsMatching(const FileRule& rule, const Definition& type) {
  std::vector<metadata::Token> rows;
  switch (rule.target) {
    case FileRule::Target::kType:
      rows.push_back(type.row.token());
      break;
    case FileRule::Target::kField:
      for (const metadata::Field field : type.row.fields()) {
        if (field.is_public() && field.name() == rule.member) rows.push_back(field.token());
      }
      break;
    case FileRule::Target::kProperty:
      for (const metadata::Property property : type.row.properties()) {
        if (property.name() == rule.member) rows.push_back(property.token());
      }
      break;
    case FileRule::Target::kMethod:
      for (const metadata::MethodDef method : type.row.methods()) {
        if (MatchesMethod(rule, type, method)) rows.push_back(method.token());
      }
      break;
  }
  return rows;
}

}  // namespace

RuleBook::RuleBook(const std::vector<FileRule>& rules, const AssemblySet& assemblies,
                   Resolver& resolver) {
  std::map<std::string, const FileRule*> unmatched;
  for (const FileRule& rule : rules) {
    if (rule.kind != FileRule::Kind::kAlias && rule.kind != FileRule::Kind::kMarshal) continue;
    const Definition* type = FindPlannedType(rule, assemblies, resolver);
    if (type != nullptr && type->assembly->Reading([&] { return Bind(rule, *type); })) continue;
    const auto [first, is_new] = unmatched.emplace(rule.Subject(), &rule);
    if (!is_new && first->second->target == rule.target) FailAsDuplicate(*first->second, rule);
    idle_rules_.push_back(&rule);
  }
}

void RuleBook::WarnOfIdleRules(const Warn& warn) const {
  for (const FileRule* rule : idle_rules_) {
    warn(Concat(rule->file, ": the rule for ", rule->Subject(), " matches nothing public"));
  }
}

bool RuleBook::Bind(const FileRule& rule, const Definition& type) {
  const std::vector<metadata::Token> rows = RowsMatching(rule, type);
  Index& index = rule.marshal ? marshal_rules_ : aliases_;
  for (const metadata::Token row : rows) {
    const auto [first, is_new] =
        index.emplace(Key(type.assembly, row.value(), rule.sequence), &rule);
    if (!is_new) FailAsDuplicate(*first->second, rule);
  }
  return !rows.empty();
}

const FileRule* RuleBook::FindAlias(const Assembly& assembly, metadata::Token method) const {
  return Find(aliases_, assembly, {method});
}

const FileRule* RuleBook::FindMarshalRule(const Assembly& assembly, Site site) const {
  return Find(marshal_rules_, assembly, site);
}

const FileRule* RuleBook::Find(const Index& index, const Assembly& assembly, Site site) {
  const auto found = index.find(Key(&assembly, site.token.value(), site.sequence));
  return found == index.end() ? nullptr : found->second;
}

}  // namespace zmeta::planner
