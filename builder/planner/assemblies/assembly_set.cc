#include "builder/planner/assemblies/assembly_set.h"

#include <algorithm>
#include <utility>

#include "platform/file_names.h"
#include "platform/text.h"

namespace zmeta::planner {
namespace {

namespace fs = std::filesystem;

void Add(std::unique_ptr<Assembly> assembly, AssembliesByName& assemblies) {
  std::unique_ptr<Assembly>& place = assemblies[FoldCase(assembly->name())];
  if (!place) {
    place = std::move(assembly);
  } else if (!fs::equivalent(place->path(), assembly->path())) {
    throw BuildError(place->path().string(), " and ", assembly->path().string(),
                     " are both the assembly ", assembly->name());
  }
}

void AddFolder(const fs::path& folder, const Warn& warn, AssembliesByName& assemblies) {
  std::set<fs::path> candidates;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if ((HasEnding(entry, ".dll") || HasEnding(entry, ".exe")) && entry.is_regular_file()) {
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
      warn(Concat(path.string(), ": skipped: it is ", what));  // Such as a Git LFS pointer.
    }
  }
  if (!has_assembly) throw BuildError(folder.string(), ": holds no managed assembly");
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

namespace fs = std::filesystem;

AssemblySet::AssemblySet(std::span<const fs::path> inputs,
                         std::span<const fs::path> reference_folders, const Warn& warn)
    : by_name_(OpenInputs(inputs, warn)) {
  for (const auto& [name, assembly] : by_name_) inputs_.insert(assembly.get());
  std::vector<fs::path> folders;
  for (const fs::path& input : inputs) {
    const fs::path beside = fs::is_directory(input) ? input : input.parent_path();
    if (std::ranges::find(folders, beside) == folders.end()) {
      folders.push_back(beside);
    }
  }
  for (const fs::path& folder : reference_folders) {
    if (!fs::is_directory(folder)) throw BuildError(folder.string(), ": is not a folder");
    folders.push_back(folder);
  }
  ResolveReferences(folders);
}

std::vector<const Assembly*> AssemblySet::All() const {
  std::vector<const Assembly*> all;
  for (const auto& [name, assembly] : by_name_) {
    if (assembly) all.push_back(assembly.get());
  }
  return all;
}

const Assembly* AssemblySet::Find(std::string_view name) const {
  const auto found = by_name_.find(FoldCase(name));
  return found == by_name_.end() ? nullptr : found->second.get();
}

void AssemblySet::ResolveReferences(std::span<const fs::path> folders) {
  std::vector<Assembly*> queue;
  for (const auto& [name, assembly] : by_name_) queue.push_back(assembly.get());
  for (size_t next = 0; next < queue.size(); ++next) {
    Assembly& user = *queue[next];
    for (Assembly::Reference& reference : user.references()) {
      const auto [place, is_new] = by_name_.try_emplace(FoldCase(reference.name));
      if (is_new) {
        for (const fs::path& folder : folders) {
          place->second = FindAssemblyIn(folder, reference.name);
          if (place->second) break;
        }
        if (place->second) queue.push_back(place->second.get());
      }
      reference.target = place->second.get();
    }
  }
}

void WarnOfMissingReferences(std::span<const Assembly* const> planned, const Warn& warn) {
  std::set<std::string> named;
  for (const Assembly* assembly : planned) {
    for (const Assembly* user : assembly->Closure()) {
      for (const Assembly::Reference& reference : user->references()) {
        if (reference.target != nullptr || !named.insert(FoldCase(reference.name)).second) continue;
        warn(Concat(user->name(), " references ", ToValidUtf8(reference.name),
                    ", which was not found; name its folder with -r"));
      }
    }
  }
}

}  // namespace zmeta::planner
