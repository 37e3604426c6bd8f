#include "builder/planner/assembly_set.h"

#include <algorithm>
#include <utility>

#include "builder/planner/unicode.h"

namespace zmeta::planner {

namespace fs = std::filesystem;

AssemblySet::AssemblySet(std::span<const fs::path> inputs,
                         std::span<const fs::path> reference_folders, const Warn& warn) {
  std::vector<fs::path> folders;
  for (const fs::path& input : inputs) {
    const bool is_folder = fs::is_directory(input);
    is_folder ? AddInputFolder(input, warn) : AddInputFile(input);
    const fs::path beside = is_folder ? input : input.parent_path();
    if (std::find(folders.begin(), folders.end(), beside) == folders.end()) {
      folders.push_back(beside);
    }
  }
  for (const fs::path& folder : reference_folders) {
    if (!fs::is_directory(folder)) throw BuildError({folder.string(), ": is not a folder"});
    folders.push_back(folder);
  }
  ResolveReferences(folders, warn);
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

void AssemblySet::AddInputFolder(const fs::path& folder, const Warn& warn) {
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
      AddInput(std::move(assembly));
      has_assembly = true;
    } else if (what.find("native") == std::string_view::npos) {
      warn(Concat({path.string(), ": skipped: it is ", what}));  // Such as a Git LFS pointer.
    }
  }
  if (!has_assembly) throw BuildError({folder.string(), ": holds no managed assembly"});
}

void AssemblySet::AddInputFile(const fs::path& path) {
  std::string_view why_not;
  std::unique_ptr<Assembly> assembly = Assembly::Open(path, &why_not);
  if (!assembly) throw BuildError({path.string(), ": is not a managed assembly: it is ", why_not});
  AddInput(std::move(assembly));
}

void AssemblySet::AddInput(std::unique_ptr<Assembly> assembly) {
  std::unique_ptr<Assembly>& place = by_name_[FoldCase(assembly->name())];
  if (!place) {
    place = std::move(assembly);
    inputs_.insert(place.get());
  } else if (!fs::equivalent(place->path(), assembly->path())) {
    throw BuildError({place->path().string(), " and ", assembly->path().string(),
                      " are both the assembly ", assembly->name()});
  }
}

void AssemblySet::ResolveReferences(std::span<const fs::path> folders, const Warn& warn) {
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
        if (place->second) {
          queue.push_back(place->second.get());
        } else {
          warn(Concat({user.name(), " references ", ToPrintable(reference.name),
                       ", which was not found; name its folder with -r"}));
        }
      }
      reference.target = place->second.get();
    }
  }
}

}  // namespace zmeta::planner
