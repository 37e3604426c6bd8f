#include "runtime/host/il2cpp/abi.h"

#include <algorithm>
#include <bit>

namespace zmeta::host::il2cpp {
namespace {

uint32_t RoundUp(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit * unit; }

// Hands out registers and stack space in turn.
struct Cursor {
  Piece Register(Area area, uint32_t size) {
    uint32_t& used = area == Area::kInteger ? integers : floats;
    return {area, used++ * kWord, size};
  }

  Piece Stack(uint32_t size, uint32_t alignment = kWord) {
    const uint32_t offset = RoundUp(stack, alignment);
    stack = offset + RoundUp(size, alignment);
    return {Area::kStack, offset, size};
  }

  uint32_t integers = 0;
  uint32_t floats = 0;
  uint32_t stack = 0;
};

Placement Direct(const ValueShape& value, Piece piece) { return {value.size, false, {piece}}; }
Placement Indirect(const ValueShape& value, Piece address) { return {value.size, true, {address}}; }

// System V: a value of up to two words goes in registers, each word by what it holds, if all fit.

bool SystemVUsesMemory(const ValueShape& value) {
  return value.size > 2 * kWord || value.has_misaligned_member;
}

Placement PlaceSystemV(const ValueShape& value, Cursor& cursor) {
  constexpr uint32_t kIntegerArguments = 6;
  if (!SystemVUsesMemory(value)) {
    Cursor trial = cursor;
    Placement placement{value.size, false, {}};
    for (uint32_t offset = 0; offset < value.size; offset += kWord) {
      const bool is_integer = (value.integer_words >> (offset / kWord) & 1) != 0;
      placement.pieces.push_back(trial.Register(is_integer ? Area::kInteger : Area::kFloating,
                                                std::min(kWord, value.size - offset)));
    }
    if (trial.integers <= kIntegerArguments && trial.floats <= kFloatingRegisters) {
      cursor = trial;
      return placement;
    }
  }
  return Direct(value, cursor.Stack(value.size));
}

// Windows: each argument takes one position, and the first four positions are registers.

bool WindowsUsesMemory(const ValueShape& value) {
  return value.size > kWord || std::popcount(value.size) != 1;
}

Placement PlaceWindows(const ValueShape& value, Cursor& cursor) {
  constexpr uint32_t kRegisterPositions = 4;
  const bool is_indirect = WindowsUsesMemory(value);
  const uint32_t size = is_indirect ? kWord : value.size;
  const bool is_floating = !value.is_struct && value.integer_words == 0;
  const Piece piece = cursor.integers < kRegisterPositions
                          ? cursor.Register(is_floating ? Area::kFloating : Area::kInteger, size)
                          : cursor.Stack(size);
  cursor.integers = cursor.floats = std::max(cursor.integers, cursor.floats);
  return {value.size, is_indirect, {piece}};
}

// AArch64: up to four floats or doubles take a register each, and anything else of up to two words
// takes integer registers. Once a value does not fit, no later one uses that kind of register.

// 0 unless the value is such a run.
uint32_t FloatingMemberSize(const ValueShape& value) {
  if (value.integer_words != 0 || value.has_float == value.has_double) return 0;
  const uint32_t member = value.has_float ? sizeof(float) : sizeof(double);
  return value.size <= 4 * member ? member : 0;
}

bool Arm64UsesMemory(const ValueShape& value) {
  return value.size > 2 * kWord && FloatingMemberSize(value) == 0;
}

Placement PlaceArm64(const ValueShape& value, bool packs_stack, Cursor& cursor) {
  constexpr uint32_t kRegistersOfEachKind = 8;
  if (Arm64UsesMemory(value)) {
    return Indirect(value, PlaceArm64(ValueShape::Integer(kWord), packs_stack, cursor).pieces[0]);
  }
  const uint32_t member = FloatingMemberSize(value);
  const uint32_t step = member != 0 ? member : kWord;
  uint32_t& used = member != 0 ? cursor.floats : cursor.integers;
  if (used + RoundUp(value.size, step) / step > kRegistersOfEachKind) {
    used = kRegistersOfEachKind;
    const bool is_packed = packs_stack && (member != 0 || !value.is_struct);
    return Direct(value, cursor.Stack(value.size, is_packed ? std::min(step, value.size) : kWord));
  }
  Placement placement{value.size, false, {}};
  for (uint32_t offset = 0; offset < value.size; offset += step) {
    placement.pieces.push_back(cursor.Register(member != 0 ? Area::kFloating : Area::kInteger,
                                               std::min(step, value.size - offset)));
  }
  return placement;
}

// 32-bit ARM: the four registers and the stack are filled as one block, which is all called stack.

constexpr uint32_t kArm32Word = 4;

Placement PlaceArm32(const ValueShape& value, Cursor& cursor) {
  return Direct(value, cursor.Stack(value.size, std::clamp(value.alignment, kArm32Word, kWord)));
}

// WebAssembly: each value is one parameter, and an entry saves each in a word of what is called
// stack. A struct travels by its address, unless it only wraps one scalar.

Placement PlaceWasm(const ValueShape& value, Cursor& cursor) {
  if (value.is_struct && (value.scalar_count != 1 || value.has_array)) {
    return Indirect(value, cursor.Stack(sizeof(uint32_t)));
  }
  return {value.size, false, {cursor.Stack(value.size)}, /*is_floating=*/value.integer_words == 0};
}

Placement PlaceWasmResult(const ValueShape& value, Cursor& arguments) {
  Cursor trial = arguments;
  Placement placement = PlaceWasm(value, trial);
  if (placement.is_indirect) {
    arguments = trial;
  } else {
    placement.pieces[0].area = Area::kInteger;
  }
  return placement;
}

Placement PlaceArgument(Abi abi, const ValueShape& value, Cursor& cursor) {
  if (abi == Abi::kArm32) return PlaceArm32(value, cursor);
  if (abi == Abi::kWasm32) return PlaceWasm(value, cursor);
  if (abi == Abi::kSystemV) return PlaceSystemV(value, cursor);
  if (abi == Abi::kWindowsX64) return PlaceWindows(value, cursor);
  return PlaceArm64(value, /*packs_stack=*/abi == Abi::kAppleArm64, cursor);
}

// A small result comes back as a first argument would go. For a large one the caller passes space.
Placement PlaceResult(Abi abi, const ValueShape& value, Cursor& arguments) {
  if (value.size == 0) return {};
  if (abi == Abi::kWasm32) return PlaceWasmResult(value, arguments);
  if (abi == Abi::kArm32) {
    return value.is_struct && value.size > kArm32Word
               ? Indirect(value, arguments.Stack(kArm32Word, kArm32Word))
               : Direct(value, {Area::kInteger, 0, value.size});
  }
  if (abi == Abi::kArm64 || abi == Abi::kAppleArm64) {
    constexpr Piece kX8{Area::kInteger, (kIntegerRegisters - 1) * kWord, kWord};
    if (Arm64UsesMemory(value)) return Indirect(value, kX8);
  } else if (abi == Abi::kSystemV ? SystemVUsesMemory(value) : WindowsUsesMemory(value)) {
    return Indirect(value, PlaceArgument(abi, ValueShape::Integer(kWord), arguments).pieces[0]);
  }
  Cursor results;
  return PlaceArgument(abi, value, results);
}

}  // namespace

ValueShape ValueShape::Integer(uint32_t size) {
  return {.size = size, .alignment = size, .integer_words = 1};
}

ValueShape ValueShape::Signed(uint32_t size) {
  ValueShape shape = Integer(size);
  shape.is_signed = true;
  return shape;
}

ValueShape ValueShape::Floating(uint32_t size) {
  const bool is_float = size == sizeof(float);
  return {.size = size, .alignment = size, .has_float = is_float, .has_double = !is_float};
}

ValueShape ValueShape::Struct(uint32_t size, uint32_t alignment) {
  return {.size = size, .alignment = alignment, .is_struct = true};
}

void ValueShape::AddScalar(uint32_t offset, const ValueShape& scalar) {
  has_float |= scalar.has_float;
  has_double |= scalar.has_double;
  has_misaligned_member |= offset % scalar.alignment != 0;
  ++scalar_count;
  if (scalar.integer_words != 0) AddIntegerBytes(offset, scalar.size);
}

void ValueShape::AddByteArray(uint32_t offset, uint32_t length) {
  has_array = true;
  AddIntegerBytes(offset, length);
}

void ValueShape::AddIntegerBytes(uint32_t offset, uint32_t length) {
  constexpr uint32_t kLastBit = 7;
  if (length == 0) return;
  const uint32_t last = std::min((offset + length - 1) / kWord, kLastBit);
  for (uint32_t word = std::min(offset / kWord, last); word <= last; ++word) {
    integer_words |= 1U << word;
  }
}

CallLayout LayOutCall(Abi abi, const ValueShape& result, std::span<const ValueShape> arguments) {
  Cursor cursor;
  CallLayout layout{PlaceResult(abi, result, cursor), {}, result.is_signed};
  for (const ValueShape& argument : arguments) {
    layout.arguments.push_back(PlaceArgument(abi, argument, cursor));
  }
  return layout;
}

}  // namespace zmeta::host::il2cpp
