#include "builder/tools/plan_folder.h"

#include <algorithm>
#include <cstring>
#include <system_error>
#include <utility>

namespace zmeta::tools {

PlanFolder::PlanFolder(std::filesystem::path directory) : directory_(std::move(directory)) {}

std::vector<std::string> PlanFolder::FileNames() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(directory_ / ".")) {
    if (entry.path().extension() == kPlanExtension) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

const Plan& PlanFolder::OpenFile(const std::string& file_name) {
  return plans_.try_emplace(file_name, directory_ / file_name).first->second.plan;
}

const Plan& PlanFolder::OpenAssembly(std::string_view name) {
  // The name comes from a file, and must not lead out of the folder.
  if (name.find_first_of("/\\") != std::string_view::npos) {
    throw PlanError(directory_.string() + ": no plan can be named after " + std::string(name));
  }
  return OpenFile(std::string(name) + kPlanExtension);
}

const Plan& PlanFolder::OpenDependency(const Plan& from, uint32_t index) {
  if (index == 0) return from;
  try {
    const Plan& plan = OpenAssembly(from.assembly_name(index));
    if (SameIdentity(plan.assembly(), from.assembly(index))) return plan;
    throw PlanError(from.file().name() + ": was made with another build of " + plan.file().name() +
                    "; run `zmeta build` again");
  } catch (const std::system_error& error) {
    throw PlanError(from.file().name() + ": needs " + error.what());
  }
}

Definition PlanFolder::Resolve(const Plan& from, uint32_t type_ref) {
  const fb::TypeRef& ref = from.type_ref(type_ref);
  if (!NamesDefinition(ref.kind())) from.file().FailAsInvalid("a type has no definition");
  const Plan& plan = OpenDependency(from, ref.assembly());
  return {&plan, &plan.type(ref.index())};
}

bool SameIdentity(const fb::Assembly& a, const fb::Assembly& b) {
  return ToInteger(a.plan_id()) == ToInteger(b.plan_id()) &&
         std::memcmp(&a.mvid(), &b.mvid(), sizeof(fb::Mvid)) == 0;
}

}  // namespace zmeta::tools
