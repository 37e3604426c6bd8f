// Plans Mono's whole class library and compares each public type with System.Reflection's account.
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>

#include "builder/tools/declaration.h"
#include "tests/class_library/facts.h"

namespace zmeta::tools {
namespace {

namespace fs = std::filesystem;
using FactSet = std::multiset<std::string>;

constexpr char kLibrary[] = "/usr/lib/mono/4.5/*.dll";
// Mono.Debugger.Soft uses it, and Mono finds it in the GAC, where the builder does not look.
constexpr char kCecilFolder[] = "/usr/lib/mono/gac/Mono.Cecil/0.11.*";
constexpr size_t kDifferencesShown = 30;

// "A.B.Run(System.Int32)" and "A.B..ctor()" are the members "Run" and ".ctor" of "A.B".
std::map<std::string, FactSet> OmissionsByType(const Plan& plan) {
  std::map<std::string, FactSet> omissions;
  for (const fb::Omission& omission : plan.omissions()) {
    std::string_view subject = plan.note(omission.subject());
    subject = subject.substr(0, subject.find('('));
    size_t dot = subject.rfind('.');
    if (subject.ends_with("..ctor")) --dot;
    const std::string_view member = subject.substr(dot + 1);
    omissions[std::string(subject.substr(0, dot))].insert(
        "omitted " + std::string(member.substr(0, member.find('`'))));
  }
  return omissions;
}

// By full name; consumed as the comparison goes, so that what is left over is a difference.
std::map<std::string, FactSet> ReadFacts(PlanFolder& folder, const Plan& plan) {
  auto types = OmissionsByType(plan);
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    if (Has(plan.type(i), fb::TypeFlags::Hidden | fb::TypeFlags::Forwarded)) continue;
    const FlatType type(folder, plan, i);
    types[std::string(type.full_name())].merge(Facts(type));
  }
  return types;
}

void AppendSurplus(const FactSet& facts, const FactSet& others, const std::string& label,
                   std::vector<std::string>& differences) {
  std::vector<std::string> surplus;
  std::set_difference(facts.begin(), facts.end(), others.begin(), others.end(),
                      std::back_inserter(surplus));
  for (const std::string& fact : surplus) differences.push_back(label + fact);
}

TEST(ClassLibrary, EveryPublicTypeIsPlannedAsReflectionReportsIt) {
  const std::string plans = fs::path(testing::TempDir()) / "plans";
  const std::string report = fs::path(testing::TempDir()) / "reflection.txt";
  for (const std::string& command :
       {std::string("builder/cli/zmeta build ") + kLibrary + " -r " + kCecilFolder + " -o '" +
            plans + "'",
        "builder/cli/zmeta verify '" + plans + "'",
        std::string("mono tests/class_library/Reflect.exe ") + kLibrary + " >'" + report + "'"}) {
    ASSERT_EQ(std::system(command.c_str()), 0) << command;
  }

  PlanFolder folder(plans);
  std::map<std::string, std::map<std::string, FactSet>> planned;
  for (const std::string& file_name : folder.FileNames()) {
    const Plan& plan = folder.OpenFile(file_name);
    planned[std::string(plan.assembly_name())] = ReadFacts(folder, plan);
  }
  planned.erase("Mono.Cecil");

  std::vector<std::string> differences;
  std::map<std::string, size_t> counts;  // By a fact's first word.
  std::ifstream input(report);
  for (std::string assembly, type; std::getline(input, assembly) && std::getline(input, type);) {
    FactSet reflected;
    for (std::string fact; std::getline(input, fact) && !fact.empty();) {
      ++counts[fact.substr(0, fact.find(' '))];
      reflected.insert(fact);
    }
    const FactSet& facts = planned[assembly][type];
    AppendSurplus(reflected, facts, type + ": only in reflection: ", differences);
    AppendSurplus(facts, reflected, type + ": only in the plan:   ", differences);
    planned[assembly].erase(type);
  }
  for (const auto& assembly : planned) {
    for (const auto& type : assembly.second) {
      differences.push_back(type.first + ": only in the plan of " + assembly.first);
    }
  }

  std::cout << "assemblies: " << planned.size() << '\n';
  for (const auto& count : counts) std::cout << count.first << ": " << count.second << '\n';
  EXPECT_EQ(differences.size(), 0U)
      << Join(std::span(differences).first(std::min(differences.size(), kDifferencesShown)), "\n");
  // A little under what Mono 6.8 has, so that another release passes and an empty run does not.
  EXPECT_GE(planned.size(), 130U);
  EXPECT_GE(counts["type"], 13000U);
  EXPECT_GE(counts["new"], 10000U);
  EXPECT_GE(counts["static"], 100000U);
  EXPECT_GE(counts["instance"], 210000U);
  EXPECT_GE(counts["omitted"], 400U);
}

}  // namespace
}  // namespace zmeta::tools
