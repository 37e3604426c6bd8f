#pragma once

#include <cstddef>
#include <cstdint>

namespace zmeta::metadata {

// The tables of II.22, with those that only a `#-` stream has: the Ptr and Enc tables.
enum class Table : uint8_t {
  kModule = 0x00,
  kTypeRef = 0x01,
  kTypeDef = 0x02,
  kFieldPtr = 0x03,
  kField = 0x04,
  kMethodPtr = 0x05,
  kMethodDef = 0x06,
  kParamPtr = 0x07,
  kParam = 0x08,
  kInterfaceImpl = 0x09,
  kMemberRef = 0x0A,
  kConstant = 0x0B,
  kCustomAttribute = 0x0C,
  kFieldMarshal = 0x0D,
  kDeclSecurity = 0x0E,
  kClassLayout = 0x0F,
  kFieldLayout = 0x10,
  kStandAloneSig = 0x11,
  kEventMap = 0x12,
  kEventPtr = 0x13,
  kEvent = 0x14,
  kPropertyMap = 0x15,
  kPropertyPtr = 0x16,
  kProperty = 0x17,
  kMethodSemantics = 0x18,
  kMethodImpl = 0x19,
  kModuleRef = 0x1A,
  kTypeSpec = 0x1B,
  kImplMap = 0x1C,
  kFieldRva = 0x1D,
  kEncLog = 0x1E,
  kEncMap = 0x1F,
  kAssembly = 0x20,
  kAssemblyProcessor = 0x21,
  kAssemblyOs = 0x22,
  kAssemblyRef = 0x23,
  kAssemblyRefProcessor = 0x24,
  kAssemblyRefOs = 0x25,
  kFile = 0x26,
  kExportedType = 0x27,
  kManifestResource = 0x28,
  kNestedClass = 0x29,
  kGenericParam = 0x2A,
  kMethodSpec = 0x2B,
  kGenericParamConstraint = 0x2C,
  kNone = 0xFF,
};

inline constexpr size_t kTableCount = 0x2D;

// Names a row within one image. Rows count from 1; the null token is `Token{}`.
// A token that the reader hands out is null or names a row that exists.
struct Token {
  Table table = Table::kNone;
  uint32_t row = 0;

  explicit operator bool() const { return row != 0; }

  // As IL and System.Reflection's MetadataToken spell it.
  uint32_t value() const { return row == 0 ? 0 : static_cast<uint32_t>(table) << 24 | row; }

  friend bool operator==(const Token&, const Token&) = default;
};

}  // namespace zmeta::metadata
