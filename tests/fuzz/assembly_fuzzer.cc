// Gives any bytes to the metadata reader, and then to `zmeta build` as an assembly.
#include "tests/fuzz/checked_build.h"
#include "tests/fuzz/scratch.h"
#include "tests/metadata/describe.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    // First in place, since AddressSanitizer sees no bounds inside a mapped file.
    if (const auto image = zmeta::metadata::Image::Open({data, size})) Describe(*image);
  } catch (const zmeta::metadata::MetadataError&) {  // The builder reads less, and may not meet it.
  }
  zmeta::writer::BuildOptions options;
  options.inputs = {zmeta::fuzz::SaveInput("input.dll", {data, size})};
  zmeta::fuzz::BuildAndVerify(options.inputs[0], options);
  return 0;
}
