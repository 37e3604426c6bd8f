#pragma once

#include <cstdint>

// The bits of II.23.1 that the planner needs. A value listed under a mask is compared after
// masking, not tested as a bit.

namespace zmeta::metadata {

struct TypeAttributes {
  static constexpr uint32_t kVisibilityMask = 0x7;
  static constexpr uint32_t kPublic = 0x1;
  static constexpr uint32_t kNestedPublic = 0x2;

  static constexpr uint32_t kInterface = 0x00000020;
  static constexpr uint32_t kAbstract = 0x00000080;
  static constexpr uint32_t kSealed = 0x00000100;
  static constexpr uint32_t kSpecialName = 0x00000400;
};

// Shared by fields and methods.
struct MemberAccess {
  static constexpr uint16_t kMemberAccessMask = 0x7;
  static constexpr uint16_t kFamAndAssem = 0x2;
  static constexpr uint16_t kAssembly = 0x3;
  static constexpr uint16_t kFamily = 0x4;
  static constexpr uint16_t kFamOrAssem = 0x5;
  static constexpr uint16_t kPublic = 0x6;
};

struct FieldAttributes : MemberAccess {
  static constexpr uint16_t kStatic = 0x0010;
  static constexpr uint16_t kInitOnly = 0x0020;
  static constexpr uint16_t kLiteral = 0x0040;
  static constexpr uint16_t kSpecialName = 0x0200;
};

struct MethodAttributes : MemberAccess {
  static constexpr uint16_t kStatic = 0x0010;
  static constexpr uint16_t kFinal = 0x0020;
  static constexpr uint16_t kVirtual = 0x0040;
  static constexpr uint16_t kNewSlot = 0x0100;
  static constexpr uint16_t kAbstract = 0x0400;
  static constexpr uint16_t kSpecialName = 0x0800;
};

struct MethodSemanticsAttributes {
  static constexpr uint16_t kSetter = 0x01;
  static constexpr uint16_t kGetter = 0x02;
};

struct ParamAttributes {
  static constexpr uint16_t kIn = 0x0001;
  static constexpr uint16_t kOut = 0x0002;
  static constexpr uint16_t kOptional = 0x0010;
};

}  // namespace zmeta::metadata
