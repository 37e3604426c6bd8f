#include "runtime/plan/plan_set.h"

#include <utility>

#include "platform/error.h"

namespace zmeta {

PlanSet::PlanSet(std::unique_ptr<PlanSource> source, Statistics& statistics)
    : source_(std::move(source)),
      statistics_(statistics),
      catalog_(source_->ReadCatalog()),
      plans_(catalog().assembly_count()) {}

void PlanSet::RequireSetId(std::string_view expected) const {
  const std::string found = ToString(catalog().set_id());
  if (found != expected) {
    Fail(source_->name(), " holds the plan set ", found, ", but this program was built for '",
         expected, "'. Ship the plans that were made with it");
  }
}

const Plan& PlanSet::Open(uint32_t assembly) {
  std::unique_ptr<Mapped<Plan>>& kept = plans_.at(assembly);
  if (kept == nullptr) {
    auto plan = std::make_unique<Mapped<Plan>>(
        source_->ReadPlan(assembly, catalog().assembly_name(assembly)));
    CheckBelongs(plan->reader, assembly);
    ++statistics_.plans_mapped;
    statistics_.bytes_mapped += plan->bytes.view().size();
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
