// Constants of the plan format, and the few rules that its reader and writer must share.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "schema/zmeta_generated.h"

namespace zmeta {

static_assert(std::endian::native == std::endian::little, "plans are read in place");

// Format 2 added a plan's `type_traits` and `interiors`.
inline constexpr uint32_t kFormatVersion = 2;

inline constexpr char kPlanIdentifier[] = "ZMET";
inline constexpr char kCatalogIdentifier[] = "ZCAT";
inline constexpr char kPlanExtension[] = ".zmeta";
inline constexpr char kCatalogFileName[] = "catalog.zcat";

// The first line of a usage file.
inline constexpr char kUsageHeader[] = "zmeta-usage 1";

inline constexpr uint32_t kAbsent = 0xFFFFFFFF;

// How deep generic arguments, element types and enclosing types may nest.
inline constexpr int kMaxTypeNesting = 64;
inline constexpr uint32_t kMaxParameters = 255;
inline constexpr uint32_t kMaxGenericArity = 255;
inline constexpr uint32_t kMaxArrayRank = 32;

// Which of a type's two tables of names.
enum class Scope { kStatic, kInstance };

// Which declared member a Group means; see Group in zmeta.fbs.
struct MemberRef {
  static constexpr int kPositionBits = 20;
  static constexpr uint32_t kMaxPosition = (1U << kPositionBits) - 2;
  static constexpr uint32_t kMaxDepth = (1U << (32 - kPositionBits)) - 1;

  static constexpr MemberRef Unpack(uint32_t bits) {
    return {bits >> kPositionBits, bits & ((1U << kPositionBits) - 1)};
  }
  constexpr uint32_t Pack() const { return depth << kPositionBits | position; }

  uint32_t depth;
  uint32_t position;
};

// Whether a Type, Member or Parameter has a flag.
template <typename Record, typename Flag>
bool Has(const Record& record, Flag flag) {
  return (record.flags() & static_cast<uint16_t>(flag)) != 0;
}

constexpr bool NamesDefinition(fb::TypeKind kind) { return kind < fb::TypeKind::Vector; }

// The declared types that ActualTypeUserData changes: those whose values are objects in Lua too.
constexpr bool CanShowActualType(fb::TypeKind kind) {
  return kind >= fb::TypeKind::Object && kind <= fb::TypeKind::Array &&
         kind != fb::TypeKind::Delegate;
}

// Of a constant whose kind is primitive; see Constant in zmeta.fbs.
inline uint64_t BitsOf(const fb::Constant& constant) {
  return uint64_t{constant.high()} << 32 | constant.low();
}

inline uint64_t ToInteger(const fb::Digest& digest) {
  return uint64_t{digest.high()} << 32 | digest.low();
}
inline fb::Digest ToDigest(uint64_t value) {
  return {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)};
}

// As .NET prints a Guid, in lower case.
std::string ToString(const fb::Mvid& mvid);
// Sixteen hexadecimal digits.
std::string ToString(const fb::Digest& digest);

// Released plans depend on these layouts.
static_assert(sizeof(fb::Assembly) == 28 && sizeof(fb::TypeRef) == 16 && sizeof(fb::Type) == 76 &&
              sizeof(fb::Group) == 12 && sizeof(fb::Member) == 32 && sizeof(fb::Parameter) == 12 &&
              sizeof(fb::Constant) == 12 && sizeof(fb::GenericParameter) == 12 &&
              sizeof(fb::MarshalRule) == 8 && sizeof(fb::Bucket) == 8 &&
              sizeof(fb::Interior) == 28);

}  // namespace zmeta
