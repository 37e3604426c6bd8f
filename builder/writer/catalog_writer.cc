#include "builder/writer/catalog_writer.h"

#include <set>
#include <string_view>
#include <utility>

#include "builder/writer/pools.h"
#include "schema/hash.h"

namespace zmeta::writer {

void CatalogWriter::Add(const Plan& plan) {
  Entry entry;
  entry.identity = plan.assembly();
  for (uint32_t i = 1; i < plan.assemblies().size(); ++i) {
    entry.dependencies.emplace(plan.assembly_name(i), ToInteger(plan.assembly(i).plan_id()));
  }
  std::set<std::string_view> namespaces;
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const fb::Type& type = plan.type(i);
    const bool is_public = !Has(type, fb::TypeFlags::Hidden | fb::TypeFlags::Forwarded);
    if (is_public || Has(type, fb::TypeFlags::Internal)) {
      entry.type_hashes.push_back(HashName(plan.string(type.full_name())));
    }
    if (!is_public) continue;
    namespaces.insert(plan.string(type.name_space()));
    if (Has(type, fb::TypeFlags::Extensions) && Has(type, fb::TypeFlags::Marked))
      entry.marked_extensions.push_back(i);
  }
  for (const std::string_view name : namespaces) entry.namespace_hashes.push_back(HashName(name));
  entries_.emplace(plan.assembly_name(), std::move(entry));
}

void CatalogWriter::WarnOfStalePlans(const planner::Warn& warn) const {
  for (const auto& [name, entry] : entries_) {
    for (const auto& [dependency, plan_id] : entry.dependencies) {
      const auto found = entries_.find(dependency);
      if (found != entries_.end() && ToInteger(found->second.identity.plan_id()) == plan_id)
        continue;
      warn(Concat(name, kPlanExtension, " is stale: it was made with another plan of ", dependency,
                  "; add ", name, " to the inputs, or delete its plan"));
      break;
    }
  }
}

std::vector<uint8_t> CatalogWriter::Write() const {
  StringPool pool;
  std::vector<fb::Assembly> records;
  std::vector<uint64_t> plan_ids;
  std::vector<fb::Bucket> by_name, by_type, by_namespace;
  std::vector<fb::TypeLocation> extensions;
  for (const auto& [name, entry] : entries_) {
    const auto index = static_cast<uint32_t>(records.size());
    records.emplace_back(pool.Intern(name), entry.identity.mvid(), entry.identity.plan_id());
    plan_ids.push_back(ToInteger(entry.identity.plan_id()));
    by_name.emplace_back(HashName(name), index);
    for (const uint32_t hash : entry.type_hashes) by_type.emplace_back(hash, index);
    for (const uint32_t hash : entry.namespace_hashes) by_namespace.emplace_back(hash, index);
    for (const uint32_t type : entry.marked_extensions) extensions.emplace_back(index, type);
  }
  const fb::Digest set_id = ToDigest(HashBytes(
      {reinterpret_cast<const uint8_t*>(plan_ids.data()), plan_ids.size() * sizeof(uint64_t)}));

  // Built from the end, so what every start-up reads comes first.
  flatbuffers::FlatBufferBuilder builder;
  const auto type_names = builder.CreateVectorOfStructs(BuildHashTable(by_type));
  const auto namespaces = builder.CreateVectorOfStructs(BuildHashTable(by_namespace));
  const auto marked_extensions = builder.CreateVectorOfStructs(extensions);
  const auto strings = builder.CreateVector(pool.bytes());
  const auto assembly_names = builder.CreateVectorOfStructs(BuildHashTable(by_name));
  const auto assemblies = builder.CreateVectorOfStructs(records);
  builder.Finish(fb::CreateCatalog(builder, kFormatVersion, &set_id, assemblies, assembly_names,
                                   type_names, namespaces, strings, marked_extensions),
                 kCatalogIdentifier);
  return Seal({builder.GetBufferPointer(), builder.GetSize()});
}

}  // namespace zmeta::writer
