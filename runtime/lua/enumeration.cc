// The loop goes through the non-generic IEnumerator, which every Player has code for, and shows
// each element as the T of the collection's IEnumerable<T>.
#include "runtime/lua/enumeration.h"

#include <utility>

#include "runtime/binding/relations.h"
#include "runtime/lua/converter.h"

namespace zmeta::lua {
namespace {

constexpr char kCursorMetatable[] = "zmeta.Cursor";
constexpr int kSelf = 1;

// A userdata, whose user value is the enumerator's. Made later, it is finalized sooner.
struct Cursor {
  Instance* enumerator;  // Null once disposed.
  TypeBinding* element;
  lua_Integer position;
};

TypeBinding& ElementTypeOf(Environment& environment, const Instance& collection) {
  for (TypeBinding* type : {&collection.view->type, &BestTypeOf(collection)}) {
    if (IsArray(type->kind)) return type->element();
    const auto sequences =
        FindAncestors(environment.binder, *type, "System.Collections.Generic.IEnumerable`1");
    if (sequences.size() == 1) return sequences.front()->element();
  }
  return environment.binder.CoreType(TypeKind::Object);
}

// Null unless the cursor can still move.
Cursor* ToOpenCursor(Environment& environment, lua_State* L) {
  auto* cursor = static_cast<Cursor*>(luaL_testudata(L, kSelf, kCursorMetatable));
  if (cursor == nullptr) FailAsMismatch(environment, L, kSelf, "the state of a `pairs` loop");
  return cursor->enumerator != nullptr && cursor->enumerator->tag == &environment ? cursor
                                                                                  : nullptr;
}

int Close(lua_State* L, Environment& environment) {
  Cursor* cursor = ToOpenCursor(environment, L);
  if (cursor == nullptr) return 0;
  const Instance* enumerator = std::exchange(cursor->enumerator, nullptr);
  if (environment.core_calls.Accepts(CoreCall::kDispose, enumerator->klass)) {
    Word nothing;
    environment.core_calls.Call(CoreCall::kDispose, enumerator->slot, nothing);
  }
  return 0;
}

void PushPair(Environment& environment, lua_State* L, TypeBinding& pair, Object* box) {
  for (const int i : {0, 1}) {
    const host::FieldSummary field =
        environment.host.FindField(pair.klass, i == 0 ? "key" : "value");
    if (field.field == nullptr) Fail(NameOf(pair), " has unknown fields");
    Converter::For(environment, SingleSlot(*pair.arguments[i]))
        .Push(L, host::BytesOf(box) + field.offset);
  }
}

void PushCurrent(Environment& environment, lua_State* L, Cursor& cursor, Object** current) {
  Binder& binder = environment.binder;
  host::Class* klass = environment.host.Identify(current, current).klass;
  TypeBinding* shown = cursor.element;
  if (klass != nullptr) {
    const bool is_typed = shown->kind != TypeKind::Object &&
                          binder.IsAssignable(binder.ClassOf(Unlifted(*shown)), klass);
    TypeBinding* actual = is_typed ? shown : binder.TypeOf(klass);
    if (actual != nullptr &&
        actual->definition_name() == "System.Collections.Generic.KeyValuePair`2") {
      return PushPair(environment, L, *actual, *current);
    }
    if (!is_typed) shown = &binder.CoreType(TypeKind::Object);
  }
  lua_pushinteger(L, cursor.position++);
  Converter::For(environment, SingleSlot(*shown)).PushUnboxed(L, current);
}

int Step(lua_State* L, Environment& environment) {
  Cursor* cursor = ToOpenCursor(environment, L);
  if (cursor == nullptr) return 0;
  Object* enumerator = nullptr;
  environment.host.Pin(cursor->enumerator->slot, &enumerator);
  if (!environment.core_calls.Test(CoreCall::kMoveNext, &enumerator)) return Close(L, environment);
  Word current;
  environment.core_calls.Call(CoreCall::kCurrent, &enumerator, current);
  PushCurrent(environment, L, *cursor, &current.object);
  if (lua_isnil(L, -2))
    Fail("a ", NameOf(*cursor->element), " has a null key, which would end the loop");
  return 2;
}

void PushCursorMetatable(Environment& environment, lua_State* L) {
  environment.cursor_metatable.PushOnce(L, [&] {
    luaL_newmetatable(L, kCursorMetatable);
    for (const char* event : {"__gc", "__close"}) {
      PushClosure<Close>(L, environment);
      lua_setfield(L, -2, event);
    }
  });
}

}  // namespace

int Each(lua_State* L, Environment& environment) {
  Instance& collection = RequireInstance(environment, L, kSelf);
  if (!environment.core_calls.Accepts(CoreCall::kGetEnumerator, collection.klass)) {
    FailAsMismatch(environment, L, kSelf, "a System.Collections.IEnumerable");
  }
  TypeBinding& element = ElementTypeOf(environment, collection);
  Object* box = nullptr;
  Word enumerator;
  environment.core_calls.Call(CoreCall::kGetEnumerator, AsObject(collection, &box), enumerator);
  if (enumerator.object == nullptr) Fail(NameOf(collection.view->type), ".GetEnumerator gave null");

  PushClosure<Step>(L, environment);
  Converter::Plain(environment, environment.binder.CoreType(TypeKind::Object))
      .Push(L, &enumerator.object);
  Instance* instance = ToInstance(L, -1, environment);
  new (lua_newuserdatauv(L, sizeof(Cursor), 1)) Cursor{instance, &element, 0};
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  PushCursorMetatable(environment, L);
  lua_setmetatable(L, -2);
  lua_pushnil(L);
  lua_pushvalue(L, -2);
  return 4;
}

}  // namespace zmeta::lua
