// Everything that zmeta keeps for one Lua state. It outlives the state, finalizers included.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "runtime/binding/binder.h"
#include "runtime/binding/class_relations.h"
#include "runtime/error.h"
#include "runtime/lua/callbacks.h"
#include "runtime/lua/core_calls.h"
#include "runtime/lua/guard.h"
#include "runtime/lua/instance.h"
#include "runtime/lua/object_table.h"
#include "runtime/lua/opaque_handles.h"
#include "runtime/lua/shape.h"

namespace zmeta::lua {

class Converter;
class Dialect;
class Method;
class Overloads;

// The Lua side of a type. Each part is made when it is first needed.
struct Facade {
  static Facade& Of(Environment& environment, TypeBinding& type);
  // A further one, which Of does not find.
  static Facade& New(Environment& environment, TypeBinding& type);

  Environment& environment;
  TypeBinding& type;
  uint32_t id;  // Scripts see it as `__typeid`.

  Kept type_table{};
  Kept statics{};                    // Name to closure or constant. It is the type table's __index.
  Kept static_accessors{};           // Name to Accessor.
  Kept instance_members{};           // Name to closure or Accessor.
  std::array<Kept, 2> metatables{};  // ByObj, ByVal.
  const Converter* converter = nullptr;
  std::span<Overloads*> operators{};
  // Of a delegate.
  Method* invoke = nullptr;
  CallbackType* callback_type = nullptr;
};

// The last member that a script asked for in vain. Noting it allocates nothing.
struct LastMiss {
  void Note(Facade& owner, Scope where, std::string_view wanted) {
    facade = &owner;
    scope = where;
    size = wanted.copy(text.data(), text.size());
  }
  std::string_view name() const { return {text.data(), size}; }

  Facade* facade = nullptr;
  Scope scope = Scope::kStatic;
  size_t size = 0;
  std::array<char, 64> text{};
};

struct Environment {
  explicit Environment(Binder& type_binder)
      : binder(type_binder),
        host(binder.host()),
        arena(binder.arena()),
        objects(host),
        opaque_handles(host),
        core_calls(binder),
        class_relations(binder),
        callbacks(*this) {}

  Binder& binder;
  host::Host& host;
  Arena& arena;
  Dialect* dialect = nullptr;
  lua_State* main_thread = nullptr;

  std::vector<Facade*> facades;  // By id.
  ObjectTable objects;
  OpaqueHandles opaque_handles;
  CoreCalls core_calls;
  ClassRelations class_relations;
  Callbacks callbacks;

  std::vector<TypeBinding*> extension_classes;
  PairMap<TypeBinding*, const fb::MarshalRule*, const Converter*> marshal_converters;
  std::map<Facade*, std::map<std::vector<MemberBinding*>, Kept>> closed_methods;
  PairMap<TypeBinding*, Shape, MemberBinding*> user_conversions;  // By target.
  std::map<host::Class*, TypeBinding*> named_classes;             // See class_converters.h.

  // Lua values that many types share.
  Kept static_miss_metatable;
  Kept static_assigner;
  Kept first_constructor;
  Kept constant_lister;
  Kept type_id_key;
  Kept instance_metamethods;
  Kept cursor_metatable;
  Kept extension_memos;  // Each extension closure, to the table of members that holds it.
  Kept awaited_tasks;    // Coroutine to task.
  Kept await_queue;      // Those coroutines, oldest first.

  // Reused, so that converting a string seldom allocates.
  std::u16string utf16_buffer;
  std::string utf8_buffer;

  // See hints.h.
  LastMiss last_miss;
  std::vector<std::string_view> name_buffer;
};

// Its run-time type, or null if no plan shows that.
inline TypeBinding* RuntimeTypeOf(const Instance& instance) {
  TypeBinding& view = instance.view->type;
  if (view.klass == instance.klass) return &view;
  return instance.view->environment.binder.TypeOf(instance.klass);
}

// The most that is known of its type.
inline TypeBinding& BestTypeOf(const Instance& instance) {
  TypeBinding* type = RuntimeTypeOf(instance);
  return type ? *type : instance.view->type;
}

// A value as a message names it: "nil", "string", "integer 300", "Game.Shop".
std::string Describe(Environment& environment, lua_State* L, int index);

// Throws "expected X, got Y".
[[noreturn]] void FailAsMismatch(Environment& environment, lua_State* L, int index,
                                 std::string_view expected);

inline Instance& RequireInstance(Environment& environment, lua_State* L, int index) {
  Instance* instance = ToInstance(L, index, environment);
  if (instance == nullptr) FailAsMismatch(environment, L, index, "a C# object");
  return *instance;
}

// Runs `body`, and starts the message of any failure in it with what `subject()` returns.
template <typename Subject, typename Body>
[[gnu::always_inline]] inline auto About(Subject subject, Body body) {
  try {
    return body();
  } catch (const std::runtime_error& error) {
    Fail(subject(), ": ", error.what());
  }
}

}  // namespace zmeta::lua
