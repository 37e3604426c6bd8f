// Where things lie in a managed object. Mono and IL2CPP agree on all of this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace zmeta::host {

struct Object;
// See host.h.
using Handle = Object* const*;

inline constexpr size_t kObjectHeaderSize = 2 * sizeof(void*);

inline std::byte* BytesOf(Object* object) { return reinterpret_cast<std::byte*>(object); }

// Reads a T that may lie at any alignment, as in a packed struct.
template <typename T>
T Load(const void* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

template <typename T>
void Store(void* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

// As memmove. A call of that would cost more than copying most values does.
[[gnu::always_inline]] inline void CopyValue(void* place, const void* value, size_t size) {
  // The two halves may overlap, so one pair of moves serves a range of sizes.
  const auto copy_halves = [&]<typename Half>(Half first) {
    const size_t offset = size - sizeof(Half);
    const auto last = Load<Half>(static_cast<const std::byte*>(value) + offset);
    Store(place, first);
    Store(static_cast<std::byte*>(place) + offset, last);
  };
  if (size >= 8 && size <= 16) return copy_halves(Load<uint64_t>(value));
  if (size >= 4 && size < 8) return copy_halves(Load<uint32_t>(value));
  if (size == 1) return Store(place, Load<uint8_t>(value));
  std::memmove(place, value, size);
}

inline std::byte* BoxedValue(Object* box) { return BytesOf(box) + kObjectHeaderSize; }

inline std::u16string_view StringText(Object* string) {
  const std::byte* length = BytesOf(string) + kObjectHeaderSize;
  return {reinterpret_cast<const char16_t*>(length + sizeof(int32_t)), Load<uint32_t>(length)};
}

// Null for a T[].
inline const void* ArrayBounds(Object* array) {
  return Load<const void*>(BytesOf(array) + kObjectHeaderSize);
}

// Over all dimensions.
inline uint32_t ArrayLength(Object* array) {
  return Load<uint32_t>(BytesOf(array) + kObjectHeaderSize + sizeof(void*));
}

inline constexpr size_t kArrayHeaderSize = 4 * sizeof(void*);

inline std::byte* ArrayElements(Object* array) { return BytesOf(array) + kArrayHeaderSize; }

// Of an array of references.
inline Object** ElementsOf(Object* array) {
  return reinterpret_cast<Object**>(ArrayElements(array));
}

// Keeps a stack variable, and so what it pins, alive up to this point.
inline void KeepPinned(Object* const& variable) { asm volatile("" : : "r"(&variable) : "memory"); }

}  // namespace zmeta::host
