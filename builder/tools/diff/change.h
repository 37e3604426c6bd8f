// The differences between two sets of plans, as scripts would notice them, and their reports.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace zmeta::tools::diff {

struct ChangeKind {
  // Programs read it, so it never changes.
  std::string_view name;
  // Whether a script that works with the old plans could fail or behave differently.
  bool breaking;
};

inline constexpr ChangeKind kAdded{"added", false};
inline constexpr ChangeKind kRestored{"restored", false};
inline constexpr ChangeKind kExtended{"extended", false};
inline constexpr ChangeKind kRemoved{"removed", true};
inline constexpr ChangeKind kStripped{"stripped", true};
inline constexpr ChangeKind kReadOnly{"read-only", true};
inline constexpr ChangeKind kWriteOnly{"write-only", true};
inline constexpr ChangeKind kValue{"value", true};
inline constexpr ChangeKind kType{"type", true};
inline constexpr ChangeKind kSignature{"signature", true};
inline constexpr ChangeKind kCaptures{"captures", true};

struct Change {
  ChangeKind kind;
  std::string assembly;
  // Empty for a change to the assembly as a whole.
  std::string type;
  // The name in Lua, or ".ctor". Empty for a change to the type as a whole.
  std::string member;
  // Declarations; either may be empty. For kCaptures, the overload that loses calls and the new
  // one.
  std::string before;
  std::string after;
  // Identifies a member's change wherever the member is inherited.
  std::string origin = {};
  bool inherited = false;
};

size_t CountBreaking(std::span<const Change> changes);

// One line for each change.
std::string AsText(std::span<const Change> changes);
std::string AsJson(std::span<const Change> changes);

}  // namespace zmeta::tools::diff
