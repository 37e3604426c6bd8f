// Gives any bytes to `zmeta build` as a rule file for Shapes.dll.
#include "tests/fuzz/checked_build.h"
#include "tests/fuzz/scratch.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  zmeta::writer::BuildOptions options;
  options.inputs = {"tests/fuzz/Shapes.dll"};
  options.rule_files = {zmeta::fuzz::SaveInput("input.xml", {data, size})};
  zmeta::fuzz::BuildAndVerify(options.rule_files[0], options);
  return 0;
}
