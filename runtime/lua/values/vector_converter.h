// New C# arrays, and the Lua values that stand for one.
#pragma once

#include <span>

#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {

// For T[]. It also takes a sequence, and for a byte[] a string.
class VectorConverter : public ObjectConverter {
 public:
  static const VectorConverter& Of(Environment& environment, Type& type) {
    return static_cast<const VectorConverter&>(Plain(environment, type));
  }

  using ObjectConverter::ObjectConverter;

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override;

  // Makes an array of those values of the stack, under the rules of Take.
  void* TakeAll(lua_State* L, Arguments values, void* scratch) const;
  // Makes an array of the stack's values from `index` up to `end`. It advances `index` as it goes,
  // so that after a failure the caller can tell which value was wrong.
  void* Gather(lua_State* L, int& index, int end, void* scratch) const;

 protected:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override;

 private:
  // Finds the next two, and throws if no array can have that length.
  void PrepareFor(size_t length) const;
  template <typename ValueAt>
  void* TakeElements(lua_State* L, size_t length, ValueAt value_at, void* scratch) const;
  std::byte* NewVector(size_t length, void* scratch) const;

  mutable host::Class* class_ = nullptr;
  mutable const Converter* element_ = nullptr;
};

// Checks the sizes, and pushes a new array.
void PushNewArray(Environment& environment, lua_State* L, Type& type,
                  std::span<const lua_Integer> lower_bounds, std::span<const lua_Integer> lengths);

// Pushes a byte[] as a string, and null as nil.
void PushBytes(Environment& environment, lua_State* L, Handle bytes);

}  // namespace zmeta::lua
