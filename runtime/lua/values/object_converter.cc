#include "runtime/lua/values/object_converter.h"

#include "runtime/lua/values/stack_ranker.h"

namespace zmeta::lua {

ObjectConverter::ObjectConverter(Environment& environment, Type& type)
    : Converter(environment, type, {Storage::kReference, sizeof(Object*)}),
      objects_(environment.Get<ObjectTable>()),
      view_(TypeView::Of(environment, type)) {}

void* ObjectConverter::TakeObject(vm::Slot value, void* scratch) const {
  auto* cell = static_cast<Object**>(scratch);
  Instance* instance = ToInstance(value);
  if (instance == nullptr) {
    *cell = nullptr;
    return value.is_nil() ? cell : nullptr;
  }
  if (instance->klass != last_accepted_) {
    if (accepted_.Find(instance->klass) == nullptr) return nullptr;
    last_accepted_ = instance->klass;
  }
  return const_cast<Object**>(AsObject(*instance, cell));
}

void* ObjectConverter::Take(lua_State* L, vm::Slot value, void* scratch) const {
  if (value.is_userdata() || value.is_nil()) return TakeObject(value, scratch);
  const Converter* literal =
      literals_.empty() ? nullptr : literals_[static_cast<size_t>(KindToTakeFor(value))];
  if (literal == nullptr) return nullptr;
  if (value.is_string()) return literal->Take(L, value, scratch);
  uint64_t scalar = 0;
  literal->Box(literal->Take(L, value, &scalar), static_cast<Object**>(scratch));
  return scratch;
}

TypeKind ObjectConverter::KindToTakeFor(vm::Slot literal) const {
  return KindOfLiteral(ReadLiteral(literal));
}

bool ObjectConverter::Accepts(host::Class* klass) const {
  Binder& binder = environment().binder;
  return binder.IsAssignable(binder.ClassOf(type()), klass);
}

void* ObjectConverter::ReadSlowly(lua_State* L, int index, void* scratch) const {
  Arena& arena = environment().arena;
  if (Instance* instance = ToInstance(L, index)) {
    // The first box of a class may run its static constructor, which Take must not.
    AsObject(*instance, static_cast<Object**>(scratch));
    if (!Accepts(instance->klass)) return nullptr;
    accepted_.Set(arena, instance->klass, true);
    return Take(L, vm::At(L, index), scratch);
  }

  const TypeKind kind = KindToTakeFor(vm::At(L, index));
  if (kind == TypeKind::Void) return nullptr;
  Type& literal_type = environment().binder.CoreType(kind);
  if (!Accepts(environment().binder.ClassOf(literal_type))) return nullptr;
  const Converter& literal = Plain(environment(), literal_type);
  if (literals_.empty()) {
    literals_ = arena.NewArray<const Converter*>(static_cast<size_t>(TypeKind::String) + 1);
  }
  literals_[static_cast<size_t>(kind)] = &literal;
  void* value = Take(L, vm::At(L, index), scratch);
  if (value == nullptr && ToText(L, index).size() > Strings::kMaxSize) {
    Fail("a string may have at most ", Strings::kMaxSize, " bytes");
  }
  return value;
}

void ObjectConverter::Push(lua_State* L, void* value) const {
  objects_.PushObject(L, static_cast<Handle>(value), view_);
}

Handle AsObject(Instance& instance, Object** box) {
  if (instance.form() == Form::kObject) return instance.reference;
  Environment& environment = instance.view->environment;
  Object* pin = nullptr;
  Converter::Plain(environment, instance.view->type)
      .Box(instance.PinValue(environment.host, &pin), box);
  return box;
}

void* StringConverter::Take(lua_State* L, vm::Slot value, void* scratch) const {
  if (!value.is_string()) return TakeObject(value, scratch);
  if (value.text().size() > Strings::kMaxSize) return nullptr;
  strings_.ToCSharp(L, value, static_cast<Object**>(scratch));
  return scratch;
}

void StringConverter::Push(lua_State* L, void* value) const {
  Object* string;
  environment().host.Pin(static_cast<Handle>(value), &string);
  string == nullptr ? vm::PushNil(L) : strings_.Push(L, string);
}

}  // namespace zmeta::lua
