// What a game's xLua configuration says of each type, by an attribute or through <XLuaLists>.
//
// Evaluated lists name thousands of types, and many of those are in no plan. So an entry is kept
// under its type's name, and is looked at only when that type is asked about.
#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "builder/planner/assemblies/assembly_set.h"
#include "builder/planner/assemblies/type_directory.h"
#include "builder/planner/member.h"
#include "builder/planner/rule_file.h"

namespace zmeta::planner {

// The <BlackList> entries of one type.
class BlackList {
 public:
  void Add(const FileRule& entry);

  bool empty() const { return signatures_.empty(); }

  // Whether an entry names this member of `assembly`, or the property or event that owns it.
  // It may name an explicit implementation with or without the interface.
  bool Names(const Assembly& assembly, const Member& member) const;

 private:
  // By name. The empty signature stands for every overload.
  std::unordered_map<std::string_view, std::unordered_set<std::string_view>> signatures_;
};

// It reads only a definition's assembly, row and full name, so the type need not be listed yet.
class XLuaLists {
 public:
  // `rules` must outlive the object.
  XLuaLists(const std::vector<FileRule>& rules, const AssemblySet& assemblies);

  // Whether xlua.private_accessible may open the type.
  bool MayOpen(const Definition& type) const;

  // Whether the type counts as [LuaCallCSharp].
  bool IsMarked(const Definition& type) const;

  const BlackList& BlackListOf(const Definition& type) const { return EntriesOf(type).black_list; }

 private:
  struct Entries {
    bool is_marked = false;
    bool may_open = false;
    BlackList black_list;
  };

  const Entries& EntriesOf(const Definition& type) const;

  std::unordered_map<const Assembly*, std::unordered_map<std::string_view, Entries>> entries_;
};

}  // namespace zmeta::planner
