// The plans of one build: a catalog, and each plan mapped when it is first needed.
#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/plan/plan_source.h"
#include "runtime/statistics.h"
#include "schema/catalog.h"
#include "schema/plan.h"

namespace zmeta {

class PlanSet {
 public:
  // Maps the catalog and no plan.
  PlanSet(std::unique_ptr<PlanSource> source, Statistics& statistics);

  const PlanSource& source() const { return *source_; }
  const Catalog& catalog() const { return catalog_.reader; }

  // Throws unless the set has that id.
  void RequireSetId(std::string_view expected) const;

  // The plan of one of the catalog's assemblies. It refuses a plan from any other build.
  const Plan& Open(uint32_t assembly);

 private:
  template <typename Reader>
  struct Mapped {
    explicit Mapped(PlanSource::File file)
        : bytes(std::move(file.bytes)), reader(std::move(file.name), bytes.view()) {}

    HeldBytes bytes;
    Reader reader;
  };

  void CheckBelongs(const Plan& plan, uint32_t assembly) const;

  std::unique_ptr<PlanSource> source_;
  Statistics& statistics_;
  Mapped<Catalog> catalog_;
  std::vector<std::unique_ptr<Mapped<Plan>>> plans_;
};

}  // namespace zmeta
