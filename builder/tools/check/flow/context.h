// The state that all parts of the analysis share.
#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "builder/tools/check/flow/lua_heap.h"
#include "builder/tools/check/flow/mentions.h"
#include "builder/tools/check/flow/type_index.h"
#include "builder/tools/check/flow/usage.h"
#include "builder/tools/check/flow/value.h"

namespace zmeta::check {

// Where scripts add names that cannot be told without running them.
struct ComputedNames {
  bool operator==(const ComputedNames&) const = default;

  // `CSharp`, assemblies, namespaces and libraries, by their values' kind and text.
  std::set<std::pair<ValueKind, std::string_view>> tables;
  // Types that may have any member, and those that may have any method.
  std::set<Type*> members;
  std::set<Type*> methods;
  bool methods_of_any_type = false;
};

// What one script does that changes the meaning of all of them, since they share a Lua state.
struct Knowledge {
  bool operator==(const Knowledge&) const = default;

  // Globals, and keys of `CSharp`, that a script assigns to.
  std::map<std::string_view, Value> globals;
  std::map<std::string_view, Value> root_keys;
  // Globals that a script sets as fields of `_G`, which the parser does not count as assignments.
  std::set<std::string_view> fields_of_globals;
  // Names that a script adds to a type, an assembly, a namespace or a library.
  std::set<std::string_view> added_names;
  // Those that it gives to methods, which can only be read.
  std::set<std::string_view> registered_names;
  // The names of static methods that a script assigns over, and that may then take anything.
  std::set<std::string_view> replaced_methods;
  ComputedNames computed_names;
  std::set<Type*> extension_classes;
  bool uses_xlua = false;
};

// Where in a script the analysis is.
struct Place {
  uint32_t line = 0;
  // Inside a function that is given to pcall, where errors are expected.
  bool is_protected = false;
  // The script only asks whether the name that it reads exists.
  bool is_probe = false;
  // The script calls what it reads.
  bool is_callee = false;
  // What is being used is only a guess.
  bool is_guess = false;
};

// A member that is read, called or written on a value that is unknown, a guess, or a Lua table that
// is not known to have it.
struct DoubtfulUse {
  std::string_view name;
  uint32_t line;
  bool is_write;
  bool is_call;
  // The script expects that the name may be missing.
  bool is_excused;
  Value owner;
};

// What was found in one script.
struct ScriptNotes {
  std::set<std::pair<uint32_t, std::string>> findings;
  // The lines that add computed names, with what goes unreported because of each.
  std::set<std::pair<uint32_t, std::string>> blind_spots;
  // Names that are missing, and that the script asks about before it uses them.
  std::set<std::string_view> probed_names;
  std::vector<DoubtfulUse> doubtful_uses;
  // Of members of C# types and objects, guessed ones included.
  size_t followed_use_count = 0;
};

class Context {
 public:
  explicit Context(TypeIndex& type_index)
      : index(type_index), types(index.folder()), groups(types) {}

  // Text that lives as long as this does.
  std::string_view Intern(const std::string& text) { return *strings_.insert(text).first; }

  void Report(const std::string& message) const;
  // Runs `body`, which uses a value of C#'s. If that is a guess, nothing is reported, and what it
  // gives is a guess too.
  template <typename Body>
  Values Using(bool is_guess, Body body) {
    const bool was_guess = std::exchange(place.is_guess, is_guess);
    Values results = tools::UnlessRefused(body);
    place.is_guess = was_guess;
    for (Value& result : results.items) result = result.AsGuessIf(is_guess);
    return results;
  }

  // Notes a probe, and tells whether to pass over a name that does not exist.
  bool ExcusesMissing(std::string_view name) const;

  // These note a use, and report it if the Player lacks what is used.
  void Use(const Type& type);
  void Use(Member& member) { UseOneOf(std::array{&member}); }
  // A call will reach one of them, so it is a finding only if the Player lacks them all.
  void UseOneOf(std::span<Member* const> members);

  // These note what may be used, and report nothing. They ignore null.
  void Keep(const Member* member);
  void Keep(std::span<Member* const> members);
  void Keep(const MemberGroup* group);
  void Keep(std::string_view type_name, std::string_view instance_member);

  // Notes what the generic arguments of a closed type or method need. `name` is that of the whole.
  void Instantiate(const std::string& name, std::span<const fb::GenericParameter> parameters,
                   TypeList arguments);

  TypeIndex& index;
  tools::PlanFolder& types;
  MemberGroups groups;
  Knowledge knowledge;
  // Gathered anew by each walk, which may know a name that the last one did not.
  ComputedNames new_computed_names;
  LuaHeap heap;
  Mentions mentions;
  // What C# takes values as that are not known, and so may be tables.
  std::set<Type*> targets_of_unknowns;
  Usage usage;
  Place place;
  ScriptNotes* notes = nullptr;

 private:
  std::set<std::string> strings_;
};

// "; did you mean 'Count'?", or nothing.
std::string Suggest(std::string_view wrong, std::span<const std::string_view> candidates);

}  // namespace zmeta::check
