#include "runtime/plan/plan_set.h"

#include <system_error>
#include <utility>

#include "runtime/error.h"

namespace zmeta {

PlanSet::PlanSet(std::filesystem::path directory, Statistics& statistics)
    : directory_(std::move(directory)),
      statistics_(statistics),
      catalog_(MapCatalog(directory_)),
      plans_(catalog().assembly_count()) {}

PlanSet::Mapped<Catalog> PlanSet::MapCatalog(const std::filesystem::path& directory) {
  try {
    return Mapped<Catalog>(directory / kCatalogFileName);
  } catch (const std::system_error& error) {
    Fail("there are no plans in ", directory.string(), " (", error.what(),
         "). Make them with: zmeta build ASSEMBLY... -o ", directory.string());
  }
}

const Plan& PlanSet::Open(uint32_t assembly) {
  std::unique_ptr<Mapped<Plan>>& kept = plans_.at(assembly);
  if (kept == nullptr) {
    auto plan = std::make_unique<Mapped<Plan>>(
        directory_ / Concat(catalog().assembly_name(assembly), kPlanExtension));
    CheckBelongs(plan->reader, assembly);
    ++statistics_.plans_mapped;
    statistics_.bytes_mapped += plan->file.bytes().size();
    kept = std::move(plan);
  }
  return kept->reader;
}

// Plans refer to each other's records by position, which holds only within one build.
void PlanSet::CheckBelongs(const Plan& plan, uint32_t assembly) const {
  for (uint32_t i = 0; i < plan.assemblies().size(); ++i) {
    const uint32_t listed = i == 0 ? assembly : catalog().FindAssembly(plan.assembly_name(i));
    if (listed == kAbsent ||
        ToInteger(catalog().assembly(listed).plan_id()) != ToInteger(plan.assembly(i).plan_id())) {
      Fail(plan.file().name(), " and ", catalog().file().name(),
           " come from different builds: they disagree about ", plan.assembly_name(i),
           ". Run `zmeta build` again and ship the whole folder");
    }
  }
}

}  // namespace zmeta
