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

// How the elements of one class reach the loop.
struct Showing {
  host::Class* klass;
  const Converter* key;  // Null unless the class is a KeyValuePair.
  const Converter* value;
  uint32_t key_offset;
  uint32_t value_offset;
};

// The state of one loop. It is a userdata whose user value keeps the enumerator's userdata alive.
struct Cursor {
  Instance* enumerator;  // Null once disposed.
  Type* element;
  const host::Callee* move_next;
  const host::Callee* current;
  lua_Integer position = 0;
  Showing last{};
};

struct Cursors {
  Anchor metatable;
};

Type& ElementTypeOf(Environment& environment, const Instance& collection) {
  for (Type* type : {&collection.view->type, &BestTypeOf(collection)}) {
    if (Type* element = FindSequenceElement(environment.binder, *type)) return *element;
  }
  return environment.binder.CoreType(TypeKind::Object);
}

// Null unless the cursor can still move.
Cursor* ToOpenCursor(Environment& environment, lua_State* L) {
  const Anchor& metatable = environment.Get<Cursors>().metatable;
  auto* cursor = static_cast<Cursor*>(vm::MemoryIfHasMetatable(vm::At(L, kSelf), metatable.slot()));
  if (cursor == nullptr) FailAsMismatch(environment, L, kSelf, "the state of a `pairs` loop");
  const bool is_open = cursor->enumerator != nullptr && cursor->enumerator->form() == Form::kObject;
  return is_open ? cursor : nullptr;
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

uint32_t OffsetInPair(Environment& environment, Type& pair, const char* name) {
  const host::FieldSummary field =
      environment.host.FindField(environment.binder.ClassOf(pair), name);
  if (field.field == nullptr) Fail(NameOf(pair), " has unknown fields");
  return field.offset;
}

// `klass` is null for a null element.
Showing ShowingOf(Environment& environment, Type& element, host::Class* klass) {
  Binder& binder = environment.binder;
  const auto converter = [&](Type& type) { return &Converter::For(environment, AsOneValue(type)); };
  Type* shown = &element;
  if (klass != nullptr) {
    const bool is_typed = element.kind != TypeKind::Object &&
                          binder.IsAssignable(binder.ClassOf(Unlifted(element)), klass);
    Type* actual = is_typed ? shown : binder.TypeOf(klass);
    if (actual != nullptr && IsKeyValuePair(*actual)) {
      return {klass, converter(*actual->arguments[0]), converter(*actual->arguments[1]),
              OffsetInPair(environment, *actual, "key"),
              OffsetInPair(environment, *actual, "value")};
    }
    if (!is_typed) shown = &binder.CoreType(TypeKind::Object);
  }
  return {klass, nullptr, converter(*shown), 0, 0};
}

int Step(lua_State* L, Environment& environment) {
  Cursor* cursor = ToOpenCursor(environment, L);
  if (cursor == nullptr) return 0;
  auto& calls = environment.Get<CoreCalls>();
  Object* enumerator = nullptr;
  environment.host.Pin(cursor->enumerator->reference, &enumerator);
  Word has_moved;
  calls.Run(*cursor->move_next, &enumerator, &has_moved, nullptr);
  if (host::Load<uint8_t>(&has_moved) == 0) return CloseCursor(L, environment);
  Word current;
  calls.Run(*cursor->current, &enumerator, &current, nullptr);

  host::Class* klass = environment.host.Identify(&current.object, &current.object).klass;
  if (klass != cursor->last.klass || cursor->last.value == nullptr) {
    cursor->last = ShowingOf(environment, *cursor->element, klass);
  }
  const Showing showing = cursor->last;
  if (showing.key == nullptr) {
    vm::PushInteger(L, cursor->position++);
    showing.value->PushUnboxed(L, &current.object);
    return 2;
  }
  showing.key->Push(L, host::BytesOf(current.object) + showing.key_offset);
  if (vm::At(L, -1).is_nil()) {
    Fail("a ", NameOf(*cursor->element), " has a null key, which would end the loop");
  }
  showing.value->Push(L, host::BytesOf(current.object) + showing.value_offset);
  host::KeepPinned(current.object);
  return 2;
}

void PushCursorMetatable(Environment& environment, lua_State* L) {
  environment.Get<Cursors>().metatable.PushOnce(L, [&] {
    lua_createtable(L, 0, 3);
    lua_pushliteral(L, "zmeta.Cursor");
    lua_setfield(L, -2, "__name");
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
  if (!IsArray(collection.view->type.kind)) RequireAllowed(collection, "GetEnumerator");
  Type& element = ElementTypeOf(environment, collection);
  Object* box = nullptr;
  Word enumerator;
  environment.Get<CoreCalls>().Call(CoreCall::kGetEnumerator, AsObject(collection, &box),
                                    enumerator);
  if (enumerator.object == nullptr) Fail(NameOf(collection.view->type), ".GetEnumerator gave null");

  auto& calls = environment.Get<CoreCalls>();
  const host::Callee& move_next = calls.CalleeFor(CoreCall::kMoveNext, &enumerator.object);
  const host::Callee& current = calls.CalleeFor(CoreCall::kCurrent, &enumerator.object);

  PushClosure<Step>(L, environment);
  ObjectsConverter(environment).Push(L, &enumerator.object);
  Instance* instance = ToInstance(L, -1);
  new (lua_newuserdatauv(L, sizeof(Cursor), 1)) Cursor{instance, &element, &move_next, &current};
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  PushCursorMetatable(environment, L);
  lua_setmetatable(L, -2);
  lua_pushnil(L);
  lua_pushvalue(L, -2);
  return 4;
}

}  // namespace zmeta::lua
