#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/error.h"

namespace zmeta::planner {

// What the INPUT arguments of a command mean.
// The key is FoldCase of the name.
using AssembliesByName = std::map<std::string, std::unique_ptr<Assembly>>;

// An input is an assembly or a folder of them. A native library in a folder is skipped, and any
// other file there that is no assembly is a warning. Two files with one assembly name are an error.
AssembliesByName OpenInputs(std::span<const std::filesystem::path> inputs, const Warn& warn);

// The assemblies of one build: the inputs and all that they reference, each name meaning one file.
class AssemblySet {
 public:
  // An input is an assembly or a folder of them. References are sought beside the inputs, then in
  // `reference_folders`; one that is nowhere is left without a target.
  AssemblySet(std::span<const std::filesystem::path> inputs,
              std::span<const std::filesystem::path> reference_folders, const Warn& warn);

  // In order of name.
  std::vector<const Assembly*> All() const;
  const Assembly* Find(std::string_view name) const;
  bool IsInput(const Assembly& assembly) const { return inputs_.contains(&assembly); }

 private:
  void ResolveReferences(std::span<const std::filesystem::path> folders);

  AssembliesByName by_name_;  // Null for a name that was sought in vain.
  std::set<const Assembly*> inputs_;
};

// Names, once each, the missing assemblies that these reference, however indirectly.
void WarnOfMissingReferences(std::span<const Assembly* const> planned, const Warn& warn);

}  // namespace zmeta::planner
