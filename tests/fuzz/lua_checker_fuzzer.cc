// Gives any bytes to `zmeta check` as a script. Nothing may be thrown, since the plans are sound.
#include <cstddef>
#include <cstdint>

#include "builder/tools/check/analysis.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static zmeta::check::TypeIndex index("tests/check/plans");
  const zmeta::check::Script script{"input.lua", {data, data + size}};
  const zmeta::check::Analysis analysis(index, {&script, 1});
  return 0;
}
