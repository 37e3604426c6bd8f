// The plans of one folder or pack, and the types in them.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "platform/mapped_file.h"
#include "schema/model/type_system.h"

namespace zmeta::tools {

// Maps each plan on first use, and owns it. A file that cannot be read throws std::system_error.
// Anything else throws as in any TypeSystem.
class PlanFolder final : public TypeSystem {
 public:
  // A pack serves as a folder.
  explicit PlanFolder(std::filesystem::path directory);

  static bool IsPack(const std::filesystem::path& path);

  // Files.

  // A plan or the catalog, unchecked.
  std::span<const uint8_t> Read(const std::string& file_name);
  // The plans' file names, sorted.
  std::vector<std::string> FileNames() const;
  // The same, but a folder without plans is an error.
  std::vector<std::string> RequireFileNames() const;

  const Plan& OpenFile(const std::string& file_name);
  // The plan of `from.assembly(index)`. It must be the very one that `from` was made with, since
  // `from` holds indices into it.
  const Plan& PlanOfDependency(const Plan& from, uint32_t index);

  // Types.

  Assembly* FindAssembly(std::string_view name) override;
  // The type at that index of the plan. A forwarder is followed to its definition.
  Type& TypeAt(const Plan& plan, uint32_t index);
  // A generic definition closed over stand-ins for its own parameters, so that its members can be
  // looked at. They all have `name`, if that is given. Anything else comes back as it is.
  Type& WithStandIns(Type& type, const char* name = nullptr);
  Member& WithStandIns(Member& method, const char* name = nullptr);

 private:
  Assembly& CoreLibrary() override;
  Assembly& OpenDependency(const Plan& from, uint32_t index) override;
  Type* FindTypeInAnyAssembly(std::string_view full_name) override;

  Assembly& AssemblyOf(const Plan& plan);
  const std::vector<const Plan*>& AllPlans();
  std::vector<Type*> StandIns(TypeKind kind, const Plan& plan,
                              std::span<const fb::GenericParameter> parameters, const char* name);

  std::filesystem::path directory_;
  std::unique_ptr<MappedFile> pack_;
  std::map<std::string, std::span<const uint8_t>> packed_;
  std::map<std::string, MappedFile> files_;
  std::map<std::string, Plan> plans_;
  std::vector<const Plan*> all_plans_;  // Empty until needed.
  std::map<const Plan*, Assembly> assemblies_;
  Assembly* core_library_ = nullptr;
};

// Whether two records stand for the same plan of the same build of an assembly.
bool SameIdentity(const fb::Assembly& a, const fb::Assembly& b);

// Runs `body`, which asks the model about types, and returns its result. If the model refuses, as
// it does a type that nests too deeply, the result is a default-constructed one. A faulty plan
// still throws.
template <typename Body>
auto UnlessRefused(Body body) -> decltype(body()) {
  try {
    return body();
  } catch (const PlanError&) {
    throw;
  } catch (const std::runtime_error&) {
    return decltype(body())();
  }
}

}  // namespace zmeta::tools
