// C# arrays: making them, their elements, and tables that stand for them.
#pragma once

#include "runtime/lua/converter.h"

namespace zmeta::lua {

// T[], which also reads a sequence, and for byte[] a string.
class VectorConverter : public ObjectConverter {
 public:
  static const VectorConverter& Of(Environment& environment, TypeBinding& type) {
    return static_cast<const VectorConverter&>(Plain(environment, type));
  }

  VectorConverter(Environment& environment, TypeBinding& type)
      : ObjectConverter(environment, type, /*is_quick=*/false) {}

  void* Read(lua_State* L, int index, void* scratch) const override;

  // An array of the stack's values from `index` up to `end`. `index` follows the one being read.
  void* Gather(lua_State* L, int& index, int end, void* scratch) const;

 private:
  std::byte* NewVector(size_t length, void* scratch) const;
  const Converter& element() const;

  mutable const Converter* element_ = nullptr;
};

// `get` and `set` of one array type. They take the array, its indices and any value.
class Elements;
Elements& NewElements(Facade& facade);
int GetElement(lua_State* L, Elements& elements);
int SetElement(lua_State* L, Elements& elements);

// Pushes `get` or `set`, if the type is an array and that is the name.
bool PushArrayMethod(lua_State* L, Facade& facade, std::string_view name);

// Checks the sizes, and pushes a new array.
void PushNewArray(Environment& environment, lua_State* L, TypeBinding& type,
                  std::span<const lua_Integer> lower_bounds, std::span<const lua_Integer> lengths);

// A byte[] as a string, or nil.
void PushBytes(Environment& environment, lua_State* L, Handle bytes);

// __len, zlua.to_bytes and zlua.to_table.
int CountElements(lua_State* L, Environment& environment);
int ToBytes(lua_State* L, Environment& environment);
int ToTable(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
