#include "builder/planner/assemblies/assembly.h"

#include <algorithm>
#include <unordered_set>

#include "builder/metadata/streams.h"
#include "platform/file_names.h"
#include "platform/text.h"
#include "schema/hash.h"

namespace zmeta::planner {
namespace {

// Leaves room for the extension of a plan, and of its temporary file, in a 255-byte file name.
constexpr size_t kMaxNameSize = 240;

bool IsSafeFileName(std::string_view name) {
  const auto is_unsafe = [](unsigned char c) {
    return c < ' ' || c == '/' || c == '\\' || c == ':';
  };
  return !name.empty() && name.size() <= kMaxNameSize && name != "." && name != ".." &&
         IsUtf8(name) && std::ranges::none_of(name, is_unsafe) && !IsMacAttributeFile(name);
}

}  // namespace

std::unique_ptr<Assembly> Assembly::Open(const std::filesystem::path& path,
                                         std::string_view* why_not) {
  std::unique_ptr<Assembly> assembly(new Assembly(path));
  assembly->Reading([&] {
    assembly->image_ = metadata::Image::Open(assembly->file_.bytes(), why_not);
    if (assembly->image_) assembly->ReadIdentity();
  });
  if (!assembly->image_) return nullptr;
  return assembly;
}

void Assembly::ReadIdentity() {
  name_ = image_->assembly().name();
  if (!IsSafeFileName(name_)) {
    throw BuildError(path_.string(), ": the assembly's name, \"", ToValidUtf8(name_),
                     "\", cannot be the name of a file");
  }
  mvid_ = image_->module().mvid();
  content_hash_ = HashBytes(metadata::FindMetadata(file_.bytes()).value());
  for (const auto reference : image_->All<metadata::AssemblyRef>()) {
    references_.push_back({reference.name()});
  }
}

std::vector<const Assembly*> Assembly::Closure() const {
  std::vector<const Assembly*> closure = {this};
  std::unordered_set<const Assembly*> seen = {this, nullptr};
  for (size_t next = 0; next < closure.size(); ++next) {
    for (const Reference& reference : closure[next]->references_) {
      if (seen.insert(reference.target).second) closure.push_back(reference.target);
    }
  }
  return closure;
}

std::unique_ptr<Assembly> RequireAssembly(const std::filesystem::path& path) {
  std::string_view why_not;
  std::unique_ptr<Assembly> assembly = Assembly::Open(path, &why_not);
  if (!assembly) throw BuildError(path.string(), ": is not a managed assembly: it is ", why_not);
  return assembly;
}

std::unique_ptr<Assembly> FindAssemblyIn(const std::filesystem::path& folder,
                                         std::string_view name) {
  if (!IsSafeFileName(name)) return nullptr;
  for (const char* extension : {".dll", ".exe"}) {
    const std::filesystem::path path = FindFile(folder, Concat(name, extension));
    if (path.empty()) continue;
    std::unique_ptr<Assembly> assembly = Assembly::Open(path);
    if (assembly && FoldCase(assembly->name()) == FoldCase(name)) return assembly;
  }
  return nullptr;
}

}  // namespace zmeta::planner
