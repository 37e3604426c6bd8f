#include "runtime/lua/values/nested_tables.h"

#include <stdexcept>

#include "platform/error.h"

namespace zmeta::lua {
namespace {

// The values of one level. Only the outermost has the last, which leads from a kind and then a
// table to an object. It is nil until an inner table has been converted.
enum : int { kMarkOffset, kKindOffset, kTableOffset, kObjectsOffset };

// No script can get this address.
constexpr char kLevelMark = 0;

bool HasPointer(lua_State* L, int index, const void* address) {
  const vm::Slot value = vm::Within(L, index);
  return value.is_pointer() && value.pointer() == address;
}

}  // namespace

NestedTable::NestedTable(lua_State* L, int table, const Type& type, const void* kind)
    : L_(L), kind_(kind), record_(vm::Count(L) + 1), outermost_(record_) {
  ReserveStack(L, kObjectsOffset + 1);
  int depth = 0;
  for (int index = record_ - 1; index > 0; --index) {
    if (!HasPointer(L, index, &kLevelMark)) continue;
    outermost_ = index;
    if (HasPointer(L, index + kKindOffset, kind) && lua_rawequal(L, index + kTableOffset, table)) {
      Fail("the table for a ", NameOf(type), " holds itself");
    }
    // As in ReserveStack, this kind of error gets no words added at each level.
    if (++depth == kMaxDepth) {
      throw std::length_error(
          Concat("the tables for a ", NameOf(type), " nest more than ", kMaxDepth, " deep"));
    }
  }
  vm::PushPointer(L, const_cast<char*>(&kLevelMark));
  vm::PushPointer(L, const_cast<void*>(kind));
  lua_pushvalue(L, table);
  vm::PushNil(L);
}

bool NestedTable::PushKnown() const {
  const vm::Slot objects = vm::Within(L_, outermost_ + kObjectsOffset);
  if (objects.is_nil()) return false;
  const vm::Slot of_kind =
      vm::RawTable(objects)[vm::Copy::Pointer(const_cast<void*>(kind_)).slot()];
  if (of_kind.is_nil()) return false;
  const vm::Slot object = vm::RawTable(of_kind)[vm::Within(L_, record_ + kTableOffset)];
  if (!object.is_nil()) vm::Push(L_, object);
  return !object.is_nil();
}

void NestedTable::Finish() const {
  const int object = vm::Count(L_);
  if (record_ != outermost_) {
    const int objects = outermost_ + kObjectsOffset;
    if (lua_isnil(L_, objects)) {
      lua_newtable(L_);
      lua_replace(L_, objects);
    }
    if (lua_rawgetp(L_, objects, kind_) == LUA_TNIL) {
      lua_newtable(L_);
      lua_pushvalue(L_, -1);
      lua_rawsetp(L_, objects, kind_);
    }
    vm::RawTable(vm::At(L_, -1))
        .Set(L_, vm::Within(L_, record_ + kTableOffset), vm::Within(L_, object));
  }
  lua_copy(L_, object, record_);
  lua_settop(L_, record_);
}

void RefuseUnlessEmpty(lua_State* L, int table, const Type& type, std::string_view example) {
  const bool has_metatable = lua_getmetatable(L, table) != 0;
  if (!has_metatable && vm::RawTable(vm::At(L, table)).SequenceLength() == 0) return;
  Fail("the table sets nothing of a ", NameOf(type), ". ",
       example.empty()
           ? "That has no field or property to set"
           : Concat("Its own keys must name fields or properties, such as '", example, "'"));
}

}  // namespace zmeta::lua
