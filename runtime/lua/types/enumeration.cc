// The loop goes through the non-generic IEnumerator, which every Player has code for, and shows
// each element as the T of the collection's IEnumerable<T>.
#include "runtime/lua/types/enumeration.h"

#include <utility>

#include "runtime/binding/core_calls.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"
#include "schema/model/relations.h"

namespace zmeta::lua {
namespace {

constexpr char kCursorMetatable[] = "zmeta.Cursor";

// The state of one loop. It is a userdata whose user value keeps the enumerator's userdata alive.
// Lua finalizes newer objects first, so the cursor's finalizer can still use the enumerator.
struct Cursor {
  Instance* enumerator;  // Null once disposed.
  Type* element;
  lua_Integer position;
};

struct Cursors {
  RegistryRef metatable;
};

Type& ElementTypeOf(Environment& environment, const Instance& collection) {
  for (Type* type : {&collection.view->type, &BestTypeOf(collection)}) {
    if (Type* element = FindSequenceElement(environment.binder, *type)) return *element;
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

int CloseCursor(lua_State* L, Environment& environment) {
  Cursor* cursor = ToOpenCursor(environment, L);
  if (cursor == nullptr) return 0;
  const Instance* enumerator = std::exchange(cursor->enumerator, nullptr);
  if (environment.Get<CoreCalls>().Accepts(CoreCall::kDispose, enumerator->klass)) {
    Word nothing;
    environment.Get<CoreCalls>().Call(CoreCall::kDispose, enumerator->reference, nothing);
  }
  return 0;
}

void PushPair(Environment& environment, lua_State* L, Type& pair, Object* box) {
  for (const int i : {0, 1}) {
    const host::FieldSummary field =
        environment.host.FindField(environment.binder.ClassOf(pair), i == 0 ? "key" : "value");
    if (field.field == nullptr) Fail(NameOf(pair), " has unknown fields");
    Converter::For(environment, AsOneValue(*pair.arguments[i]))
        .Push(L, host::BytesOf(box) + field.offset);
  }
}

void PushCurrent(Environment& environment, lua_State* L, Cursor& cursor, Object** current) {
  Binder& binder = environment.binder;
  host::Class* klass = environment.host.Identify(current, current).klass;
  Type* shown = cursor.element;
  if (klass != nullptr) {
    const bool is_typed = shown->kind != TypeKind::Object &&
                          binder.IsAssignable(binder.ClassOf(Unlifted(*shown)), klass);
    Type* actual = is_typed ? shown : binder.TypeOf(klass);
    if (actual != nullptr && IsKeyValuePair(*actual)) {
      return PushPair(environment, L, *actual, *current);
    }
    if (!is_typed) shown = &binder.CoreType(TypeKind::Object);
  }
  lua_pushinteger(L, cursor.position++);
  Converter::For(environment, AsOneValue(*shown)).PushUnboxed(L, current);
}

int Step(lua_State* L, Environment& environment) {
  Cursor* cursor = ToOpenCursor(environment, L);
  if (cursor == nullptr) return 0;
  Object* enumerator = nullptr;
  environment.host.Pin(cursor->enumerator->reference, &enumerator);
  if (!environment.Get<CoreCalls>().Test(CoreCall::kMoveNext, &enumerator))
    return CloseCursor(L, environment);
  Word current;
  environment.Get<CoreCalls>().Call(CoreCall::kCurrent, &enumerator, current);
  PushCurrent(environment, L, *cursor, &current.object);
  if (lua_isnil(L, -2))
    Fail("a ", NameOf(*cursor->element), " has a null key, which would end the loop");
  return 2;
}

void PushCursorMetatable(Environment& environment, lua_State* L) {
  environment.Get<Cursors>().metatable.PushOnce(L, [&] {
    luaL_newmetatable(L, kCursorMetatable);
    SetClosure<CloseCursor>(L, "__gc", environment);
    SetClosure<CloseCursor>(L, "__close", environment);
  });
}

}  // namespace

int Each(lua_State* L, Environment& environment) {
  Instance& collection = RequireInstance(environment, L, kSelf);
  if (!environment.Get<CoreCalls>().Accepts(CoreCall::kGetEnumerator, collection.klass)) {
    FailAsMismatch(environment, L, kSelf, "a System.Collections.IEnumerable");
  }
  Type& element = ElementTypeOf(environment, collection);
  Object* box = nullptr;
  Word enumerator;
  environment.Get<CoreCalls>().Call(CoreCall::kGetEnumerator, AsObject(collection, &box),
                                    enumerator);
  if (enumerator.object == nullptr) Fail(NameOf(collection.view->type), ".GetEnumerator gave null");

  PushClosure<Step>(L, environment);
  ObjectsConverter(environment).Push(L, &enumerator.object);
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
