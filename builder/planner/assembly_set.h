#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder/planner/assembly.h"
#include "builder/planner/error.h"

namespace zmeta::planner {

// The assemblies of one build: the inputs and all that they reference, each name meaning one file.
class AssemblySet {
 public:
  // An input is an assembly or a folder of them. References are sought beside the inputs, then in
  // `reference_folders`; one that is nowhere is a warning.
  AssemblySet(std::span<const std::filesystem::path> inputs,
              std::span<const std::filesystem::path> reference_folders, const Warn& warn);

  // In order of name.
  std::vector<const Assembly*> All() const;
  const Assembly* Find(std::string_view name) const;
  bool IsInput(const Assembly& assembly) const { return inputs_.contains(&assembly); }

 private:
  void AddInputFolder(const std::filesystem::path& folder, const Warn& warn);
  void AddInputFile(const std::filesystem::path& path);
  void AddInput(std::unique_ptr<Assembly> assembly);
  void ResolveReferences(std::span<const std::filesystem::path> folders, const Warn& warn);

  // By FoldCase of the name. Null for a name that was sought in vain.
  std::map<std::string, std::unique_ptr<Assembly>> by_name_;
  std::set<const Assembly*> inputs_;
};

}  // namespace zmeta::planner
