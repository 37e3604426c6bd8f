// What scripts use of C#.
#pragma once

#include <map>
#include <set>
#include <string>

#include "schema/model/types.h"

namespace zmeta::check {

struct UsedType {
  const Plan* plan;
  std::set<const fb::Member*> members;  // Those that the type itself declares.
  bool is_whole = false;
  // Among the types that are needed only if the Player has them: its assembly is reason enough.
  bool is_needed_if_assembly_is = false;
};

struct Usage {
  // A closed type counts as its definition, and an array as System.Array.
  UsedType& Add(const Type& type) {
    return types.try_emplace(type.record, UsedType{&type.plan(), {}}).first->second;
  }
  void Add(const Member& member) { Add(*member.owner).members.insert(member.record); }

  std::map<const fb::Type*, UsedType> types;
  // Closed generic types and methods that have a value type among their arguments.
  std::set<std::string> instantiations;
};

}  // namespace zmeta::check
