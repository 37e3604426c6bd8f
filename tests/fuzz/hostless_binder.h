#pragma once

#include <memory>
#include <utility>

#include "runtime/binding/binder.h"
#include "tests/fuzz/empty_host.h"

namespace zmeta::fuzz {

struct HostlessBinder {
  explicit HostlessBinder(std::unique_ptr<PlanSource> source)
      : plans(std::move(source), statistics) {}

  Statistics statistics{false};
  PlanSet plans;
  host::EmptyHost host;
  Binder binder{plans, host, statistics};
};

}  // namespace zmeta::fuzz
