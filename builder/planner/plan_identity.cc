#include "builder/planner/plan_identity.h"

#include <set>
#include <string>
#include <string_view>

#include "schema/hash.h"

namespace zmeta::planner {
namespace {

// The bits of an id that are copied from the builder's version.
constexpr uint64_t kVersionBits = uint64_t{0xFFFF} << 48;

uint64_t Mix(uint64_t hash, std::string_view text) {
  return HashBytes({reinterpret_cast<const uint8_t*>(text.data()), text.size()}, hash);
}

uint64_t Mix(uint64_t hash, uint64_t value) {
  return HashBytes({reinterpret_cast<const uint8_t*>(&value), sizeof value}, hash);
}

uint64_t HashRule(const FileRule& rule) {
  uint64_t hash = Mix(Mix(static_cast<uint64_t>(rule.target), rule.Subject()), rule.alias);
  hash = Mix(Mix(hash, static_cast<uint64_t>(rule.kind)), rule.extension_class);
  if (rule.marshal) {
    hash = Mix(hash, static_cast<uint64_t>(rule.marshal->kind));
    for (const std::string& member : rule.marshal->members) hash = Mix(hash, member);
  }
  return hash;
}

uint64_t HashSettings(const Patterns& patterns, const std::vector<FileRule>& rules) {
  std::set<uint64_t> settings;
  for (const std::string& glob : patterns.include) settings.insert(Mix(Mix(0, "include"), glob));
  for (const std::string& glob : patterns.exclude) settings.insert(Mix(Mix(0, "exclude"), glob));
  for (const FileRule& rule : rules) settings.insert(HashRule(rule));
  uint64_t hash = Mix(BuilderVersion(), kFormatVersion);
  for (const uint64_t setting : settings) hash = Mix(hash, setting);
  return hash;
}

uint64_t ComputePlanId(const Assembly& assembly, uint64_t settings_hash,
                       const std::optional<PlayerImage>& player) {
  // A missing reference counts by its absence: the names of all are in the users' metadata.
  uint64_t hash = settings_hash;
  for (const Assembly* used : assembly.Closure()) {
    hash = Mix(hash, used->content_hash());
    if (player) {
      const Assembly* stripped = player->CounterpartOf(*used);
      hash = Mix(hash, stripped != nullptr ? stripped->content_hash() : 0);
    }
  }
  return (BuilderVersion() & kVersionBits) | (hash & ~kVersionBits);
}

}  // namespace

PlanIds ComputePlanIds(const AssemblySet& assemblies, const Settings& settings) {
  const uint64_t settings_hash = HashSettings(settings.patterns, settings.rules);
  PlanIds ids;
  for (const Assembly* assembly : assemblies.All()) {
    ids[assembly] = ComputePlanId(*assembly, settings_hash, settings.player);
  }
  return ids;
}

bool IsOfThisBuilder(uint64_t plan_id) {
  return ((plan_id ^ BuilderVersion()) & kVersionBits) == 0;
}

}  // namespace zmeta::planner
