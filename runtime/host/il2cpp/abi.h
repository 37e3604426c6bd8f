// Where a C compiler puts a call's arguments and result. This is arithmetic only, so every ABI's
// rules can be tested on any machine.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace zmeta::host::il2cpp {

enum class Abi {
  kSystemV,  // x86-64 on Linux, macOS and Android.
  kWindowsX64,
  kArm64,
  kAppleArm64,  // Differs in packing the stack.
  kArm32,       // With floats in integer registers, as on Android.
  kWasm32,
};

// As much of a C type as those ABIs look at. Void has a size of 0.
struct ValueShape {
  static ValueShape Integer(uint32_t size);
  // For an integer narrower than an int32, since only there does the sign matter.
  static ValueShape Signed(uint32_t size);
  static ValueShape Floating(uint32_t size);
  // Its members are then added, those of nested structs too, at offsets from its start.
  static ValueShape Struct(uint32_t size, uint32_t alignment);

  void AddScalar(uint32_t offset, const ValueShape& scalar);
  void AddByteArray(uint32_t offset, uint32_t length);

  uint32_t size = 0;
  uint32_t alignment = 1;
  bool is_struct = false;
  bool is_signed = false;
  bool has_float = false;
  bool has_double = false;
  bool has_misaligned_member = false;
  // Bit n says that there is an integer in bytes 8n to 8n+7. The last bit covers all the rest too.
  uint8_t integer_words = 0;
  uint32_t scalar_count = 0;
  bool has_array = false;  // Even an empty one.

 private:
  void AddIntegerBytes(uint32_t offset, uint32_t length);
};

enum class Area : uint8_t {
  kInteger,   // Argument or result registers, in the ABI's order, eight bytes each.
  kFloating,  // Likewise.
  kStack,     // From the first argument on it.
};

// The size of a register, and of a place on the stack.
inline constexpr uint32_t kWord = 8;

// On AArch64 the address for a large result has a register of its own, x8.
inline constexpr uint32_t kIntegerRegisters = 9;
inline constexpr uint32_t kFloatingRegisters = 8;

struct Piece {
  bool operator==(const Piece&) const = default;

  Area area;
  uint32_t offset;
  uint32_t size;
};

struct Placement {
  uint32_t size = 0;
  // If set, the one piece is an argument that holds the value's address.
  bool is_indirect = false;
  // The value's bytes, in order.
  std::vector<Piece> pieces;
  // Set only for WebAssembly, where the one piece is then a float or a double.
  bool is_floating = false;
};

struct CallLayout {
  Placement result;
  std::vector<Placement> arguments;
  // On Apple's ARM64, a caller relies on the callee to extend a narrow result to 32 bits. That does
  // no harm elsewhere.
  bool extends_sign_of_result = false;
};

CallLayout LayOutCall(Abi abi, const ValueShape& result, std::span<const ValueShape> arguments);

}  // namespace zmeta::host::il2cpp
