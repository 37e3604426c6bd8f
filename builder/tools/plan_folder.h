// The plans of one folder or pack, and the references between them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/mapped_file.h"
#include "schema/plan.h"

namespace zmeta::tools {

// A type's record, and the plan that its indices belong to.
struct Definition {
  const Plan* plan;
  const fb::Type* type;
};

// Maps each plan on first use, and owns it. A file that cannot be read throws std::system_error;
// any other fault throws PlanError.
class PlanFolder {
 public:
  // A pack serves as a folder.
  explicit PlanFolder(std::filesystem::path directory);

  static bool IsPack(const std::filesystem::path& path);

  // A plan or the catalog, unchecked.
  std::span<const uint8_t> Read(const std::string& file_name);

  // The plans' file names, sorted.
  std::vector<std::string> FileNames() const;
  // The same, but a folder without plans is an error.
  std::vector<std::string> RequireFileNames() const;

  const Plan& OpenFile(const std::string& file_name);
  const Plan& OpenAssembly(std::string_view name);

  // The plan of `from.assembly(index)`. It must be the very one that `from` was made with, since
  // `from` holds indices into it.
  const Plan& OpenDependency(const Plan& from, uint32_t index);

  // The definition that a TypeRef of `from` names.
  Definition Resolve(const Plan& from, uint32_t type_ref);

 private:
  std::filesystem::path directory_;
  std::unique_ptr<MappedFile> pack_;
  std::map<std::string, std::span<const uint8_t>> packed_;
  std::map<std::string, MappedFile> files_;
  std::map<std::string, Plan> plans_;
};

// Whether two records stand for the same plan of the same build of an assembly.
bool SameIdentity(const fb::Assembly& a, const fb::Assembly& b);

}  // namespace zmeta::tools
