#pragma once

#include <cstdint>

// The bits of II.23.1. A value listed under a mask is compared after masking, not tested as a bit.

namespace zmeta::metadata {

struct AssemblyFlags {
  static constexpr uint32_t kPublicKey = 0x0001;
  static constexpr uint32_t kRetargetable = 0x0100;
};

struct TypeAttributes {
  static constexpr uint32_t kVisibilityMask = 0x7;
  static constexpr uint32_t kNotPublic = 0x0;
  static constexpr uint32_t kPublic = 0x1;
  static constexpr uint32_t kNestedPublic = 0x2;
  static constexpr uint32_t kNestedPrivate = 0x3;
  static constexpr uint32_t kNestedFamily = 0x4;
  static constexpr uint32_t kNestedAssembly = 0x5;
  static constexpr uint32_t kNestedFamAndAssem = 0x6;
  static constexpr uint32_t kNestedFamOrAssem = 0x7;

  static constexpr uint32_t kLayoutMask = 0x18;
  static constexpr uint32_t kAutoLayout = 0x00;
  static constexpr uint32_t kSequentialLayout = 0x08;
  static constexpr uint32_t kExplicitLayout = 0x10;

  static constexpr uint32_t kInterface = 0x00000020;
  static constexpr uint32_t kAbstract = 0x00000080;
  static constexpr uint32_t kSealed = 0x00000100;
  static constexpr uint32_t kSpecialName = 0x00000400;
  static constexpr uint32_t kRtSpecialName = 0x00000800;
  static constexpr uint32_t kImport = 0x00001000;
  static constexpr uint32_t kSerializable = 0x00002000;
  static constexpr uint32_t kBeforeFieldInit = 0x00100000;
  static constexpr uint32_t kIsTypeForwarder = 0x00200000;
};

// Shared by fields and methods.
struct MemberAccess {
  static constexpr uint16_t kMemberAccessMask = 0x7;
  static constexpr uint16_t kCompilerControlled = 0x0;
  static constexpr uint16_t kPrivate = 0x1;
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
  static constexpr uint16_t kNotSerialized = 0x0080;
  static constexpr uint16_t kHasFieldRva = 0x0100;
  static constexpr uint16_t kSpecialName = 0x0200;
  static constexpr uint16_t kRtSpecialName = 0x0400;
  static constexpr uint16_t kHasFieldMarshal = 0x1000;
  static constexpr uint16_t kHasDefault = 0x8000;
};

struct MethodAttributes : MemberAccess {
  static constexpr uint16_t kStatic = 0x0010;
  static constexpr uint16_t kFinal = 0x0020;
  static constexpr uint16_t kVirtual = 0x0040;
  static constexpr uint16_t kHideBySig = 0x0080;
  static constexpr uint16_t kNewSlot = 0x0100;
  static constexpr uint16_t kStrict = 0x0200;
  static constexpr uint16_t kAbstract = 0x0400;
  static constexpr uint16_t kSpecialName = 0x0800;
  static constexpr uint16_t kRtSpecialName = 0x1000;
  static constexpr uint16_t kPInvokeImpl = 0x2000;
};

struct MethodImplAttributes {
  static constexpr uint16_t kCodeTypeMask = 0x3;
  static constexpr uint16_t kIl = 0x0;
  static constexpr uint16_t kNative = 0x1;
  static constexpr uint16_t kRuntime = 0x3;

  static constexpr uint16_t kUnmanaged = 0x0004;
  static constexpr uint16_t kSynchronized = 0x0020;
  static constexpr uint16_t kInternalCall = 0x1000;
};

struct MethodSemanticsAttributes {
  static constexpr uint16_t kSetter = 0x01;
  static constexpr uint16_t kGetter = 0x02;
  static constexpr uint16_t kOther = 0x04;
  static constexpr uint16_t kAddOn = 0x08;
  static constexpr uint16_t kRemoveOn = 0x10;
  static constexpr uint16_t kFire = 0x20;
};

struct ParamAttributes {
  static constexpr uint16_t kIn = 0x0001;
  static constexpr uint16_t kOut = 0x0002;
  static constexpr uint16_t kOptional = 0x0010;
  static constexpr uint16_t kHasDefault = 0x1000;
  static constexpr uint16_t kHasFieldMarshal = 0x2000;
};

struct PropertyAttributes {
  static constexpr uint16_t kSpecialName = 0x0200;
  static constexpr uint16_t kRtSpecialName = 0x0400;
  static constexpr uint16_t kHasDefault = 0x1000;
};

struct EventAttributes {
  static constexpr uint16_t kSpecialName = 0x0200;
  static constexpr uint16_t kRtSpecialName = 0x0400;
};

struct GenericParamAttributes {
  static constexpr uint16_t kCovariant = 0x01;
  static constexpr uint16_t kContravariant = 0x02;
  static constexpr uint16_t kReferenceTypeConstraint = 0x04;
  static constexpr uint16_t kNotNullableValueTypeConstraint = 0x08;
  static constexpr uint16_t kDefaultConstructorConstraint = 0x10;
  static constexpr uint16_t kAllowByRefLike = 0x20;
};

}  // namespace zmeta::metadata
