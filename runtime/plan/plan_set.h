// The plans of one build: a catalog, and each plan mapped when it is first needed.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "platform/mapped_file.h"
#include "runtime/statistics.h"
#include "schema/catalog.h"
#include "schema/plan.h"

namespace zmeta {

class PlanSet {
 public:
  // Maps the catalog and no plan.
  PlanSet(std::filesystem::path directory, Statistics& statistics);

  const std::filesystem::path& directory() const { return directory_; }
  const Catalog& catalog() const { return catalog_.reader; }

  // The plan of one of the catalog's assemblies. It refuses a plan from any other build.
  const Plan& Open(uint32_t assembly);

 private:
  template <typename Reader>
  struct Mapped {
    explicit Mapped(const std::filesystem::path& path)
        : file(path), reader(path.string(), file.bytes()) {}

    MappedFile file;
    Reader reader;
  };

  static Mapped<Catalog> MapCatalog(const std::filesystem::path& directory);
  void CheckBelongs(const Plan& plan, uint32_t assembly) const;

  std::filesystem::path directory_;
  Statistics& statistics_;
  Mapped<Catalog> catalog_;
  std::vector<std::unique_ptr<Mapped<Plan>>> plans_;
};

}  // namespace zmeta
