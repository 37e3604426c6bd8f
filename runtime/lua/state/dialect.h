// The choices that make up what scripts see. runtime/lua/zlua and runtime/lua/xlua each make them.
//
// This is also the one way from a lower folder of runtime/lua to a higher one. For example, a
// conversion may have to call an `op_Implicit`, and pushing an object may have to make a metatable.
//
// A dialect is asked when a type or member is first used, and on a call's general path. It is never
// asked on a quick path, so no dialect slows another.
#pragma once

#include <string_view>

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

class Converter;

// What was pushed for a member's name.
enum class Found {
  kNothing,   // Nil.
  kValue,     // A closure or a constant.
  kAccessor,  // An Accessor, as light userdata.
};

class Dialect {
 public:
  explicit Dialect(DialectName name) : name_(name) {}
  Dialect(const Dialect&) = delete;
  Dialect& operator=(const Dialect&) = delete;
  virtual ~Dialect() = default;

  // For the rules that schema/model holds.
  DialectName name() const { return name_; }

  virtual void InstallGlobals(lua_State* L) = 0;

  // Types and members.

  // Pushes one value. The caller remembers it, so this is asked once for each name that exists.
  virtual Found PushMember(lua_State* L, TypeView& view, Scope scope, std::string_view name) = 0;
  // Pushes the type table's __call, or throws.
  virtual void PushConstructor(lua_State* L, TypeView& view) = 0;
  virtual void PushNewMetatable(lua_State* L, TypeView& view, Form form) = 0;

  // Values.

  virtual void Wake(Instance& dormant) = 0;
  virtual const Converter& NewConverter(const MarshalledType& target) = 0;
  // Writes the result of a value's `op_Implicit` straight into the scratch of a struct, so that Lua
  // gets no garbage. Returns false to leave the value to PushSubstitute.
  virtual bool ConvertToStruct(lua_State* L, int index, const Converter& target, void* scratch) = 0;
  // For a value that does not fit `target` as it stands. Pushes a value that stands for it and may
  // fit, such as the result of its `op_Implicit`. Returns false if there is none.
  virtual bool PushSubstitute(lua_State* L, int index, Type& target) = 0;

  // Calls.

  // May push other arguments for the method, whose signature is resolved, and return where they
  // are. It is asked only if the count of arguments is wrong, or if one is nil or a table.
  virtual Arguments AmendArguments(lua_State* L, const Member& method, Arguments arguments) = 0;

 private:
  DialectName name_;
};

inline void PushInstanceMetatable(lua_State* L, TypeView& view, Form form) {
  (form == Form::kObject ? view.object_metatable : view.value_metatable).PushOnce(L, [&] {
    view.environment.dialect->PushNewMetatable(L, view, form);
  });
}

// Making the metatable, the first time, can run a finalizer.
inline vm::Slot InstanceMetatable(lua_State* L, TypeView& view, Form form) {
  const Anchor& metatable = form == Form::kObject ? view.object_metatable : view.value_metatable;
  if (!metatable) [[unlikely]] {
    PushInstanceMetatable(L, view, form);
    vm::Pop(L);
  }
  return metatable.slot();
}

}  // namespace zmeta::lua
