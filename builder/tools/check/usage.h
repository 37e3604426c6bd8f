// What scripts use of C#, and the files in which a Player records that. See docs/check.md.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "builder/tools/check/type_index.h"

namespace zmeta::check {

struct UsedType {
  Definition definition;
  // Those that the type itself declares.
  std::set<const fb::Member*> members;
};

struct Usage {
  UsedType& Add(const Definition& definition) {
    return types.try_emplace(definition.type, UsedType{definition, {}}).first->second;
  }

  std::map<const fb::Type*, UsedType> types;
  // Closed generic types and methods that have a value type among their arguments.
  std::set<std::string> instantiations;
};

// Adds what the file lists. Returns a warning for each line that names something which the plans
// lack, since a recording may be older than they are. Throws std::runtime_error for a faulty file.
std::vector<std::string> ReadUsageFile(const std::filesystem::path& path, TypeIndex& index,
                                       Usage& usage);

}  // namespace zmeta::check
