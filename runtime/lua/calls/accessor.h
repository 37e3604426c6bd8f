// Fields and properties.
#pragma once

#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/vm/frames.h"
#include "schema/model/members.h"

namespace zmeta::lua {

// A static one ignores `receiver`. Each wires itself on first use.
class Accessor {
 public:
  // Pushes one value.
  virtual void Get(lua_State* L, int receiver) = 0;
  virtual void Set(lua_State* L, int receiver, int value) = 0;

  // The same two, for the shortcuts of __index and __newindex.
  bool Read(const vm::Reading& reading) {
    void* scalar = FindScalar(reading.owner());
    if (scalar == nullptr) return ReadInFrame(reading);
    converter_->Push(reading.state(), scalar);
    return reading.AnswerWithTop();
  }
  bool Write(const vm::Writing& writing) {
    void* scalar = is_writable_ ? FindScalar(writing.owner()) : nullptr;
    uint64_t word;
    if (scalar == nullptr || converter_->Take(writing.state(), writing.value(), &word) == nullptr) {
      return WriteInFrame(writing);
    }
    host::CopyValue(scalar, &word, converter_->layout().size);
    return true;
  }

 protected:
  ~Accessor() = default;  // They live in the arena.

  // A field that is a scalar needs no frame, no pinning and no write barrier. Once such a field is
  // wired, it says here where its value lies: at an offset in the objects of one class, or else in
  // one place.
  host::Class* scalar_owner_ = nullptr;
  uint32_t offset_ = 0;
  bool is_writable_ = false;
  void* static_scalar_ = nullptr;
  const Converter* converter_ = nullptr;

 private:
  void* FindScalar(vm::Slot owner) const {
    Instance* instance = ToInstance(owner);
    if (instance == nullptr) return static_scalar_;
    return instance->klass == scalar_owner_ ? instance->fields() + offset_ : nullptr;
  }
  bool ReadInFrame(vm::Reading reading);
  bool WriteInFrame(vm::Writing writing);
};

Accessor& NewAccessor(Environment& environment, const ValueMember& value);

// Lua's tables of members have each Accessor as light userdata.
inline Accessor& AccessorAt(vm::Slot pointer) { return *static_cast<Accessor*>(pointer.pointer()); }
inline Accessor& TopAccessor(lua_State* L) { return AccessorAt(vm::At(L, -1)); }

}  // namespace zmeta::lua
