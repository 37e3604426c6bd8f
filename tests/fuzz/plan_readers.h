// Each of these reads all that one user of plans can reach in a pack.
#pragma once

#include <filesystem>
#include <stdexcept>

namespace zmeta::fuzz {

// A refusal is a std::runtime_error, and ends only the one step. Anything else is a finding.
template <typename Step>
void Attempt(Step step) {
  try {
    step();
  } catch (const std::runtime_error&) {
    return;
  }
}

void ReadAsRuntime(const std::filesystem::path& pack);
void ReadAsCheck(const std::filesystem::path& pack);

}  // namespace zmeta::fuzz
