#include "builder/planner/assemblies/inputs.h"

#include <set>
#include <utility>

namespace zmeta::planner {
namespace {

namespace fs = std::filesystem;

void Add(std::unique_ptr<Assembly> assembly, AssembliesByName& assemblies) {
  std::unique_ptr<Assembly>& place = assemblies[FoldCase(assembly->name())];
  if (!place) {
    place = std::move(assembly);
  } else if (!fs::equivalent(place->path(), assembly->path())) {
    throw BuildError({place->path().string(), " and ", assembly->path().string(),
                      " are both the assembly ", assembly->name()});
  }
}

void AddFolder(const fs::path& folder, const Warn& warn, AssembliesByName& assemblies) {
  std::set<fs::path> candidates;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string extension = FoldCase(entry.path().extension().string());
    if ((extension == ".dll" || extension == ".exe") && entry.is_regular_file()) {
      candidates.insert(entry.path());
    }
  }
  bool has_assembly = false;
  for (const fs::path& path : candidates) {
    std::string_view what;
    if (std::unique_ptr<Assembly> assembly = Assembly::Open(path, &what)) {
      Add(std::move(assembly), assemblies);
      has_assembly = true;
    } else if (what.find("native") == std::string_view::npos) {
      warn(Concat({path.string(), ": skipped: it is ", what}));  // Such as a Git LFS pointer.
    }
  }
  if (!has_assembly) throw BuildError({folder.string(), ": holds no managed assembly"});
}

}  // namespace

AssembliesByName OpenInputs(std::span<const fs::path> inputs, const Warn& warn) {
  AssembliesByName assemblies;
  for (const fs::path& input : inputs) {
    fs::is_directory(input) ? AddFolder(input, warn, assemblies)
                            : Add(RequireAssembly(input), assemblies);
  }
  return assemblies;
}

}  // namespace zmeta::planner
