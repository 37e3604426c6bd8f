// Takes any bytes as a pack, puts the checksums of its catalog and plans right, and gives it to one
// of the users of plans. The bytes choose which, since running all would be slow.
#include <algorithm>
#include <vector>

#include "builder/tools/diff/change.h"
#include "builder/tools/diff/diff.h"
#include "builder/tools/inspect/inspect.h"
#include "builder/tools/stubs/stubs.h"
#include "builder/tools/verify/verify.h"
#include "schema/hash.h"
#include "schema/pack.h"
#include "tests/fuzz/plan_readers.h"
#include "tests/fuzz/scratch.h"
#include "tests/schema/file_editor.h"

namespace zmeta::fuzz {
namespace {

using Path = std::filesystem::path;

// The seeds' assemblies under other plan ids, since `diff` skips plans whose ids are equal.
constexpr char kOtherBuild[] = "tests/fuzz/other_build";

void ReadAsVerify(const Path& pack) { tools::Verify({&pack, 1}); }

void ReadAsInspect(const Path& pack) {
  tools::PlanFolder folder(pack);
  for (const std::string& file_name : folder.FileNames()) {
    const Plan& plan = folder.OpenFile(file_name);
    Attempt([&] { tools::PlanAsText(plan); });
    Attempt([&] { tools::PlanAsJson(plan); });
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      Attempt([&] { tools::TypeAsText({folder, plan, i}); });
      Attempt([&] { tools::TypeAsJson({folder, plan, i}); });
    }
  }
}

template <bool kIsNew>
void ReadAsDiff(const Path& pack) {
  const auto changes =
      kIsNew ? tools::diff::Diff(kOtherBuild, pack) : tools::diff::Diff(pack, kOtherBuild);
  tools::diff::AsText(changes);
  tools::diff::AsJson(changes);
}

template <DialectName kDialect>
void ReadAsStubs(const Path& pack) {
  tools::stubs::WriteStubs({pack, pack.parent_path() / "stubs", {}, kDialect});
}

// The runtime has three shares, since a fault there takes a game down.
constexpr void (*kReaders[])(const Path&) = {ReadAsRuntime,
                                             ReadAsRuntime,
                                             ReadAsRuntime,
                                             ReadAsVerify,
                                             ReadAsInspect,
                                             ReadAsCheck,
                                             ReadAsDiff<false>,
                                             ReadAsDiff<true>,
                                             ReadAsStubs<DialectName::kZLua>,
                                             ReadAsStubs<DialectName::kXLua>};

void ResealFiles(std::vector<uint8_t>& bytes) {
  const auto reseal = [&](std::span<const uint8_t> file) {
    if (file.size() < 2 * sizeof(uint32_t)) return;
    const std::vector<uint8_t> sealed = Reseal(file);
    std::copy_n(sealed.begin(), std::min(sealed.size(), file.size()),
                bytes.begin() + (file.data() - bytes.data()));
  };
  const Pack pack("input", bytes);
  reseal(pack.catalog());
  for (uint32_t i = 0; i < pack.plan_count(); ++i) reseal(pack.plan(i));
}

}  // namespace
}  // namespace zmeta::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace fuzz = zmeta::fuzz;
  std::vector<uint8_t> bytes(data, data + size);
  const auto read = fuzz::kReaders[zmeta::HashBytes(bytes) % std::size(fuzz::kReaders)];
  fuzz::Attempt([&] { fuzz::ResealFiles(bytes); });
  fuzz::Attempt([&] { read(fuzz::SaveInput("input.zpak", bytes)); });
  return 0;
}
