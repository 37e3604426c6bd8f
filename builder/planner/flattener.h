// Works out what each name means in a type, inherited members included.
//
// The lineage is laid down from the root, one type over another. A method replaces an inherited
// one of the same signature and joins the other overloads; anything else hides what had its name.
// Signatures are compared in the terms of the type being flattened.
//
// A blacklisted member is laid down like any other and dropped at the end. So what it replaced does
// not come back, and an override of it can be hidden too.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builder/planner/assemblies/hierarchy.h"
#include "builder/planner/member.h"
#include "builder/planner/member_reader.h"
#include "builder/planner/selection.h"
#include "schema/format.h"

namespace zmeta::planner {

// The groups of one scope, in the order in which their names first appear.
struct NameTable {
  struct Group {
    std::string_view name;
    fb::GroupKind kind;
    uint32_t first;
    uint32_t count;
  };

  std::vector<Group> groups;
  std::vector<uint32_t> candidates;  // Packed MemberRefs.
  bool has_aliases = false;          // Whether a method is in a group that has another name.
  // Those of the members that a black list has kept out, of the excluded ones that an interface
  // could lead to, and of their properties and events.
  std::set<std::string_view> blacklisted_names;
};

struct FlatMembers {
  NameTable statics;
  NameTable instances;
  NameTable constructors;  // One group at most.
  std::vector<Omission> omissions;
};

class Flattener {
 public:
  Flattener(TypePool& pool, Hierarchy& hierarchy, MemberReader& members, Selection& selection)
      : pool_(pool), hierarchy_(hierarchy), members_(members), selection_(selection) {}

  FlatMembers Flatten(const Definition& type);
  // The same for the members that are not public, and that a method of the type could use.
  // `exterior` is what Flatten gave for the type.
  FlatMembers FlattenInterior(const Definition& type, const FlatMembers& exterior);

 private:
  struct Candidate {
    const Member* member;
    MemberRef place;
    bool is_hidden = false;
  };

  // What one final name means so far.
  struct Entry {
    std::string_view name;
    fb::GroupKind kind = fb::GroupKind::Field;
    uint32_t depth = 0;  // Of the last type that added to it.
    std::vector<Candidate> candidates;
    bool is_in_use = false;
  };

  template <typename Wanted>
  FlatMembers FlattenScopes(const Definition& type, Wanted wanted);
  template <typename Wanted>
  NameTable FlattenScope(bool with_inherited, Wanted wanted);
  void AppendCandidates(const FlatMembers& flat, std::vector<Candidate>& candidates);
  bool IsBaseCallOfHidden(const Candidate& candidate, const std::vector<Candidate>& callable);
  void AddHiddenImplementations(std::set<std::string_view>& names);
  const Definition& SourceAt(size_t depth) const;
  const std::vector<Entry*>& EntriesOf(const std::vector<Member>& declared);
  Entry& EntryFor(std::string_view name);
  Entry& Use(Entry& entry);
  void AddData(Entry& entry, Candidate candidate);
  void AddMethod(Entry& named, Candidate candidate);
  bool RemoveReplaced(Entry& entry, Candidate& replacement);
  void Hide(const BlackList& black_list);
  bool HaveSameSignature(const Candidate& a, const Candidate& b);
  bool HaveSameParameters(const Candidate& a, const Candidate& b);
  const Type* InOwnTerms(const Type* type, uint32_t depth);
  bool IsSelected(const Candidate& candidate);
  bool OverridesExcluded(const Candidate& candidate);
  NameTable TakeTable();

  TypePool& pool_;
  Hierarchy& hierarchy_;
  MemberReader& members_;
  Selection& selection_;

  // Entries outlive a scope, so that the many types which share a name share its allocations.
  std::unordered_map<std::string_view, Entry> entries_;
  // Each member's entry before aliases, so that its name is hashed once and not for every heir.
  std::unordered_map<const std::vector<Member>*, std::vector<Entry*>> entries_of_members_;

  // The type and the scope in hand.
  const Definition* type_ = nullptr;
  const TypeList* lineage_ = nullptr;
  bool is_partial_ = false;
  std::vector<Entry*> in_use_;
  std::vector<Entry*> aliased_;
  std::vector<Omission> omissions_;
};

}  // namespace zmeta::planner
