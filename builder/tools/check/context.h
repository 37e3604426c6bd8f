// The state that all parts of the analysis share.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "builder/tools/check/usage.h"
#include "builder/tools/check/value.h"

namespace zmeta::check {

// Where scripts add names that cannot be told without running them.
struct ComputedNames {
  bool operator==(const ComputedNames&) const = default;

  // `CSharp`, assemblies, namespaces and libraries, by their values' kind and text.
  std::set<std::pair<ValueKind, std::string_view>> tables;
  // Types that may have any member, and those that may have any method.
  std::set<const ScriptType*> members;
  std::set<const ScriptType*> methods;
  bool methods_of_any_type = false;
};

// What one script does that changes the meaning of all of them, since they share a Lua state.
struct Knowledge {
  bool operator==(const Knowledge&) const = default;

  // Globals, and keys of `CSharp`, that a script assigns to.
  std::map<std::string_view, Value> globals;
  std::map<std::string_view, Value> root_keys;
  // Names that a script adds to a type, an assembly, a namespace or a library.
  std::set<std::string_view> added_names;
  // Those that it gives to methods, which can only be read.
  std::set<std::string_view> registered_names;
  ComputedNames computed_names;
  std::set<const ScriptType*> extension_classes;
  bool uses_xlua = false;
};

// Where in a script the analysis is.
struct Place {
  uint32_t line = 0;
  // Inside a function that is given to pcall, where errors are expected.
  bool is_protected = false;
  // The script only asks whether the name that it reads exists.
  bool is_probe = false;
};

// What was found in one script.
struct ScriptNotes {
  std::set<std::pair<uint32_t, std::string>> findings;
  // The lines that add computed names, with what goes unreported because of each.
  std::set<std::pair<uint32_t, std::string>> blind_spots;
  // Names that are missing, and that the script asks about before it uses them.
  std::set<std::string_view> probed_names;
};

class Context {
 public:
  explicit Context(TypeIndex& type_index) : index(type_index), types(type_index) {}

  // Text that lives as long as this does.
  std::string_view Intern(const std::string& text) { return *strings_.insert(text).first; }

  void Report(const std::string& message) const;
  // Notes a probe, and tells whether to pass over a name that does not exist.
  bool ExcusesMissing(std::string_view name) const;

  // These note a use, and report what the Player lacks.
  void Use(const ScriptType& type);
  void Use(const ScriptMember& member);
  // One of them is used, so it is a finding only if the Player lacks all.
  void UseOneOf(std::span<const ScriptMember> members);

  // These note what may be used, and report nothing.
  void Keep(const ScriptMember& member);
  void Keep(const MemberGroup* group);
  void Keep(std::string_view type_name, std::string_view instance_member);

  // Notes generic arguments. `name` is that of the closed type or method.
  void Instantiate(const std::string& name, const TypeList& arguments);

  TypeIndex& index;
  ScriptTypes types;
  Knowledge knowledge;
  // Gathered anew by each walk, which may know a name that the last one did not.
  ComputedNames new_computed_names;
  Usage usage;
  Place place;
  ScriptNotes* notes = nullptr;

 private:
  std::set<std::string> strings_;
};

// "; did you mean 'Count'?", or nothing.
std::string Suggest(std::string_view wrong, std::span<const std::string_view> candidates);

}  // namespace zmeta::check
