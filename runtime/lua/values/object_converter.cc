#include "runtime/lua/values/object_converter.h"

#include "runtime/lua/values/stack_ranker.h"

namespace zmeta::lua {

ObjectConverter::ObjectConverter(Environment& environment, Type& type, bool is_quick)
    : Converter(environment, type, {Storage::kReference, sizeof(Object*), is_quick}),
      objects_(environment.Get<ObjectTable>()),
      view_(TypeView::Of(environment, type)) {}

bool ObjectConverter::Accepts(host::Class* klass) const {
  if (klass == last_accepted_) return true;
  Binder& binder = environment().binder;
  if (!binder.IsAssignable(binder.ClassOf(type()), klass)) return false;
  last_accepted_ = klass;
  return true;
}

void* ObjectConverter::ReadObject(lua_State* L, int index, void* scratch) const {
  auto* cell = static_cast<Object**>(scratch);
  if (Instance* instance = ToInstance(L, index, environment())) {
    return Accepts(instance->klass) ? const_cast<Object**>(AsObject(*instance, cell)) : nullptr;
  }
  *cell = nullptr;
  return lua_isnil(L, index) ? cell : nullptr;
}

void* ObjectConverter::Read(lua_State* L, int index, void* scratch) const {
  if (void* object = ReadObject(L, index, scratch)) return object;
  const TypeKind kind = KindOfLiteral(ReadLiteral(L, index));
  if (kind == TypeKind::Void) return nullptr;
  Type& literal_type = environment().binder.CoreType(kind);
  if (!Accepts(environment().binder.ClassOf(literal_type))) return nullptr;
  const Converter& literal = Plain(environment(), literal_type);
  if (kind == TypeKind::String) return literal.Read(L, index, scratch);
  uint64_t scalar = 0;
  literal.Box(literal.Read(L, index, &scalar), static_cast<Object**>(scratch));
  return scratch;
}

void ObjectConverter::Push(lua_State* L, void* value) const {
  objects_.PushObject(L, static_cast<Handle>(value), view_);
}

Handle AsObject(Instance& instance, Object** box) {
  if (instance.form == Form::kObject) return instance.reference;
  Environment& environment = instance.view->environment;
  Object* pin = nullptr;
  Converter::Plain(environment, instance.view->type)
      .Box(instance.PinValue(environment.host, &pin), box);
  return box;
}

StringConverter::StringConverter(Environment& environment, Type& type)
    : ObjectConverter(environment, type), buffers_(environment.Get<Buffers>()) {}

void* StringConverter::Read(lua_State* L, int index, void* scratch) const {
  if (lua_type(L, index) != LUA_TSTRING) return ReadObject(L, index, scratch);
  size_t size;
  const char* text = lua_tolstring(L, index, &size);
  return NewString({text, size}, scratch);
}

void StringConverter::Push(lua_State* L, void* value) const {
  Object* string = *static_cast<Handle>(value);
  if (string == nullptr) return lua_pushnil(L);
  PushText(L, ToUtf8(host::StringText(string), buffers_.utf8));
}

}  // namespace zmeta::lua
