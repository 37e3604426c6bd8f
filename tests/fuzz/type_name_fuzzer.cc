// Gives any bytes to the runtime as the name of a type. The name of what it finds must lead back.
#include "schema/model/type_name.h"
#include "tests/fuzz/hostless_binder.h"
#include "tests/fuzz/scratch.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  zmeta::fuzz::HostlessBinder state(zmeta::PlanSource::OfFolder("tests/check/plans", false));
  zmeta::Type* type = nullptr;
  try {
    type = ParseTypeName(state.binder, {reinterpret_cast<const char*>(data), size});
  } catch (const zmeta::PlanError& error) {
    zmeta::fuzz::ReportFinding(error.what());  // The plans are sound.
  } catch (const std::runtime_error&) {
    return 0;
  }
  if (type != nullptr && ParseTypeName(state.binder, NameOf(*type)) != type) {
    zmeta::fuzz::ReportFinding(NameOf(*type) + " names another type");
  }
  return 0;
}
