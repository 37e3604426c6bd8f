// How values of one type cross between Lua and C#. A member's converters are chosen when it is
// wired, so a call decides nothing.
//
// A "value" is the address of C# data as a Callee takes it: for a reference, a Handle. "Scratch" is
// memory on the C stack, where the collector sees and pins what is written.
#pragma once

#include <algorithm>

#include "runtime/lua/state/instance.h"
#include "runtime/lua/values/scalars.h"

// Lasts until the calling function returns.
#define ZMETA_SCRATCH(size) __builtin_alloca(size)

namespace zmeta::lua {

enum class Storage : uint8_t { kScalar, kReference, kPlainStruct, kStructWithReferences };

// The largest struct that can cross, since it does so on the C stack.
inline constexpr uint32_t kMaxValueSize = 32 << 10;

constexpr uint32_t RoundToWords(uint32_t size) { return std::max((size + 7) & ~7U, 8U); }

// Zeroes the scratch for a value of that size, and returns it.
inline void* ZeroWords(void* scratch, uint32_t size) {
  if (size > sizeof(uint64_t)) return std::memset(scratch, 0, RoundToWords(size));
  host::Store(scratch, uint64_t{0});
  return scratch;
}

class Converter {
 public:
  struct Layout {
    Storage storage;
    uint32_t size;  // In a field or an array.
    uint32_t scratch_size = RoundToWords(size);
    int width = 1;                                      // How many Lua values stand for one.
    bool push_allocates = storage != Storage::kScalar;  // Whether Push may allocate, and so raise.
    // Whether PushScalar does all that Push does, and TakeScalar nothing that Take would not, for
    // the C type of the planned storage.
    bool is_bare_scalar = false;
  };

  // With no marshal rule, not even the type's own.
  static const Converter& Plain(Environment& environment, Type& type);
  static const Converter& For(Environment& environment, const MarshalledType& target);
  // Makes this the converter that Plain gives for its type, which must not have one yet.
  void UseAsPlainConverter() const;

  // Reads a value at once, or else returns null. It runs no script and no C#, and leaves Lua's
  // stack alone, so the values that were read before it stay good. For a scalar it cannot fail
  // either. The value that it returns may lie in the userdata or in the ObjectTable, and so is good
  // only until a script can next run.
  virtual void* Take(lua_State* L, vm::Slot value, void* scratch) const = 0;
  // Like Take, but it may do anything. Null if the Lua value is not of the type as it stands.
  void* Read(lua_State* L, int index, void* scratch) const {
    void* value = Take(L, vm::At(L, index), scratch);
    return value ? value : ReadSlowly(L, index, scratch);
  }
  // `value` must not move, unless it is a scalar.
  virtual void Push(lua_State* L, void* value) const = 0;

  // Like Read, but it also takes a box, an opaque handle, or a value with a conversion to the type.
  void* Convert(lua_State* L, int index, void* scratch) const;
  // Like Convert, but it throws instead of returning null.
  void* Require(lua_State* L, int index, void* scratch) const {
    void* value = Read(L, index, scratch);
    return value ? value : RequireIndirectly(L, index, scratch);
  }
  // Moves a value that was read into the scratch, where it stays good.
  void* Detach(void* value, void* scratch) const;
  // Writes a value into a field or an element, which must not move.
  void Store(void* place, void* value) const {
    if (holds_references()) return StoreReferences(place, value);
    host::CopyValue(place, value, layout_.size);
  }

  // To and from `object`. A box must be of the type.
  void Box(void* value, Object** result) const;
  void PushUnboxed(lua_State* L, Object** pinned) const;

  Environment& environment() const { return environment_; }
  Type& type() const { return type_; }
  const Layout& layout() const { return layout_; }
  bool holds_references() const {
    return layout_.storage == Storage::kReference ||
           layout_.storage == Storage::kStructWithReferences;
  }

 protected:
  Converter(Environment& environment, Type& type, const Layout& layout)
      : environment_(environment), type_(type), layout_(layout) {}
  ~Converter() = default;  // They live in the arena.

  // For a value that Take has refused. Where it can, it prepares Take for the next such value.
  virtual void* ReadSlowly(lua_State* /*L*/, int /*index*/, void* /*scratch*/) const {
    return nullptr;
  }

 private:
  void StoreReferences(void* place, void* value) const;
  void* ReadIndirectly(lua_State* L, int index, void* scratch) const;
  void* RequireIndirectly(lua_State* L, int index, void* scratch) const;

  Environment& environment_;
  Type& type_;
  Layout layout_;
};

// Booleans, numbers, enums and pointers.
const Converter& NewScalarConverter(Environment& environment, Type& type);

// A planned constant or default value as Lua sees it.
void PushConstant(Environment& environment, lua_State* L, const Plan& plan,
                  const fb::Constant& constant);

}  // namespace zmeta::lua
