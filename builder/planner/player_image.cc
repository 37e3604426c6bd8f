#include "builder/planner/player_image.h"

#include <string>

#include "builder/planner/assemblies/row_spelling.h"

namespace zmeta::planner {

PlayerImage::PlayerImage(const std::filesystem::path& folder,
                         const std::vector<const Assembly*>& originals) {
  if (!std::filesystem::is_directory(folder)) {
    throw BuildError(folder.string(), ": is not a folder");
  }
  for (const Assembly* original : originals) {
    if (auto counterpart = FindAssemblyIn(folder, original->name())) {
      counterparts_.emplace(original, std::move(counterpart));
    }
  }
  if (counterparts_.empty()) {
    throw BuildError(folder.string(), ": holds a stripped copy of none of the assemblies");
  }
}

const Assembly* PlayerImage::CounterpartOf(const Assembly& original) const {
  const auto found = counterparts_.find(&original);
  return found == counterparts_.end() ? nullptr : found->second.get();
}

std::optional<std::vector<uint32_t>> PlayerImage::OrdinalsOf(const Definition& type,
                                                             const std::vector<Member>& members,
                                                             Resolver& resolver) const {
  const Assembly* assembly = CounterpartOf(*type.assembly);
  if (assembly == nullptr) return std::nullopt;
  const Definition* kept = resolver.DirectoryOf(*assembly).Find(type.full_name);
  if (kept == nullptr) return std::nullopt;

  std::unordered_map<std::string, uint32_t> by_identity;
  const auto add = [&](const auto& rows) {
    for (uint32_t ordinal = 0; ordinal < rows.size(); ++ordinal) {
      by_identity.emplace(IdentifyMember(assembly->image(), rows[ordinal].token()), ordinal);
    }
  };
  assembly->Reading([&] {
    add(kept->row.fields());
    add(kept->row.methods());
  });

  std::vector<uint32_t> ordinals;
  for (const Member& member : members) {
    const auto found = by_identity.find(IdentifyMember(type.assembly->image(), member.token));
    ordinals.push_back(found == by_identity.end() ? kAbsent : found->second);
  }
  return ordinals;
}

}  // namespace zmeta::planner
