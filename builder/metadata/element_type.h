#pragma once

#include <cstdint>

namespace zmeta::metadata {

// II.23.1.16.
enum class ElementType : uint8_t {
  kVoid = 0x01,
  kBoolean = 0x02,
  kChar = 0x03,
  kI1 = 0x04,
  kU1 = 0x05,
  kI2 = 0x06,
  kU2 = 0x07,
  kI4 = 0x08,
  kU4 = 0x09,
  kI8 = 0x0A,
  kU8 = 0x0B,
  kR4 = 0x0C,
  kR8 = 0x0D,
  kString = 0x0E,
  kPtr = 0x0F,
  kByRef = 0x10,
  kValueType = 0x11,
  kClass = 0x12,
  kVar = 0x13,
  kArray = 0x14,
  kGenericInst = 0x15,
  kTypedByRef = 0x16,
  kI = 0x18,
  kU = 0x19,
  kFnPtr = 0x1B,
  kObject = 0x1C,
  kSzArray = 0x1D,
  kMVar = 0x1E,
  kPinned = 0x45,

  // Only in an attribute's arguments: a System.Type, given by name.
  kSystemType = 0x50,
};

}  // namespace zmeta::metadata
