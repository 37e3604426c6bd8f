// References: objects as userdata, strings as strings, delegates as functions.
#include "runtime/host/text.h"
#include "runtime/lua/converter.h"
#include "runtime/lua/ranking.h"

namespace zmeta::lua {
namespace {

// Under the host's limit for a string, whatever the text.
constexpr size_t kMaxStringSize = 1'000'000'000;

class StringConverter final : public ObjectConverter {
 public:
  using ObjectConverter::ObjectConverter;

  void* Read(lua_State* L, int index, void* scratch) const override {
    const std::string_view text = ToView(L, index);
    if (text.data() == nullptr) return ReadObject(L, index, scratch);
    if (text.size() > kMaxStringSize) Fail("a string may have at most ", kMaxStringSize, " bytes");
    environment().host.NewString(host::ToUtf16(text, environment().utf16_buffer),
                                 static_cast<Object**>(scratch));
    return scratch;
  }

  void Push(lua_State* L, void* value) const override {
    Object* string = *static_cast<Handle>(value);
    if (string == nullptr) return lua_pushnil(L);
    PushView(L, host::ToUtf8(host::StringText(string), environment().utf8_buffer));
  }
};

}  // namespace

ObjectConverter::ObjectConverter(Environment& environment, TypeBinding& type, bool is_quick)
    : Converter(environment, type, {Storage::kReference, sizeof(Object*), is_quick}),
      facade_(Facade::Of(environment, type)) {}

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
  const TypeKind kind = KindOfLiteral(L, index);
  if (kind == TypeKind::Void) return nullptr;
  TypeBinding& literal_type = environment().binder.CoreType(kind);
  if (!Accepts(environment().binder.ClassOf(literal_type))) return nullptr;
  const Converter& literal = Plain(environment(), literal_type);
  if (kind == TypeKind::String) return literal.Read(L, index, scratch);
  uint64_t scalar = 0;
  literal.Box(literal.Read(L, index, &scalar), static_cast<Object**>(scratch));
  return scratch;
}

void ObjectConverter::Push(lua_State* L, void* value) const {
  environment().objects.PushObject(L, static_cast<Handle>(value), facade_);
}

Handle AsObject(Instance& instance, Object** box) {
  if (instance.form == Form::kObject) return instance.slot;
  Environment& environment = instance.view->environment;
  Object* pin = nullptr;
  Converter::Plain(environment, instance.view->type)
      .Box(instance.PinValue(environment.host, &pin), box);
  return box;
}

const Converter& NewStringConverter(Environment& environment, TypeBinding& type) {
  return environment.arena.New<StringConverter>(environment, type);
}

void* DelegateConverter::Read(lua_State* L, int index, void* scratch) const {
  if (!lua_isfunction(L, index)) return ReadObject(L, index, scratch);
  environment().callbacks.MakeDelegate(L, index, facade(), static_cast<Object**>(scratch));
  return scratch;
}

void DelegateConverter::Push(lua_State* L, void* value) const {
  if (!environment().callbacks.PushFunctionOf(L, static_cast<Handle>(value))) {
    ObjectConverter::Push(L, value);
  }
}

}  // namespace zmeta::lua
