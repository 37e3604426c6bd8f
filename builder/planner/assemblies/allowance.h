#pragma once

#include <cstdint>
#include <string>

#include "builder/planner/assemblies/assembly.h"
#include "builder/planner/assemblies/error.h"

namespace zmeta::planner {

// Any number of rows may share one long name, signature or constant, so a small file can stand for
// gigabytes. Whatever the planner keeps of such things is charged here, by its size in memory.
class Allowance {
 public:
  explicit Allowance(const Assembly& assembly)
      : assembly_(assembly), limit_(kBase + kPerFileByte * assembly.file_bytes().size()) {}

  void Charge(uint64_t bytes) {
    spent_ += bytes;
    if (spent_ <= limit_) return;
    throw BuildError(assembly_.path().string(), ": its names and signatures expand to more than ",
                     std::to_string(limit_ >> 20),
                     " MiB, which is too much for a file of its size");
  }

  void Charge(const Omission& omission) {
    Charge(sizeof omission + omission.subject.size() + omission.reason.size());
  }

 private:
  static constexpr uint64_t kBase = 64 << 20;
  static constexpr uint64_t kPerFileByte = 32;

  const Assembly& assembly_;
  uint64_t limit_;
  uint64_t spent_ = 0;
};

}  // namespace zmeta::planner
