// Gives any bytes to `zmeta check` as a script. Nothing may be thrown, since the plans are sound.
// They are the folder that ZMETA_FUZZ_PLANS names, or else the released sample.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "builder/tools/check/analysis.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const plans = std::getenv("ZMETA_FUZZ_PLANS");
  static zmeta::check::TypeIndex index(plans != nullptr ? plans : "tests/schema/v1");
  const zmeta::check::Script script{"input.lua", {data, data + size}};
  zmeta::check::Analyze(index, {&script, 1});
  return 0;
}
