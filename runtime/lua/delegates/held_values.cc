#include "runtime/lua/delegates/held_values.h"

#include "platform/error.h"
#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {
namespace {

host::FieldSummary RequireField(host::Host& host, host::Class* klass, const char* name) {
  const host::FieldSummary field = host.FindField(klass, name);
  if (field.field == nullptr) {
    Fail("ZLua.dll has no field '", name, "': it was stripped, or belongs to another zmeta");
  }
  return field;
}

class HolderConverter final : public ObjectConverter {
 public:
  HolderConverter(Environment& environment, Type& type, int lua_kind)
      : ObjectConverter(environment, type, /*is_quick=*/false), lua_kind_(lua_kind) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    if (lua_type(L, index) != lua_kind_) return ReadObject(L, index, scratch);
    const Fields& at = fields();
    host::Host& host = environment().host;
    Object* request = nullptr;
    NewRequest(*at.requests, L, index, &request);
    auto* holder = static_cast<Object**>(scratch);
    host.NewObject(environment().binder.ClassOf(type()), holder);
    host.StoreReference(reinterpret_cast<Object**>(host::BytesOf(*holder) + at.request), &request);
    host::Store<uint64_t>(host::BytesOf(*holder) + at.identity,
                          reinterpret_cast<uintptr_t>(lua_topointer(L, index)));
    return scratch;
  }

  void Push(lua_State* L, void* value) const override {
    Object* holder = nullptr;
    environment().host.Pin(static_cast<Handle>(value), &holder);
    if (holder == nullptr) return lua_pushnil(L);
    const auto* request = reinterpret_cast<Handle>(host::BytesOf(holder) + fields().request);
    if (!PushRequested(environment(), L, request)) {
      Fail(lua_kind_ == LUA_TTABLE ? "the LuaTable" : "the LuaFunction",
           " was disposed of, or belongs to another Lua state");
    }
    host::KeepPinned(holder);
  }

 private:
  struct Fields {
    const Converter* requests = nullptr;
    size_t request = 0;
    size_t identity = 0;
  };

  const Fields& fields() const {
    if (fields_.requests != nullptr) return fields_;
    host::Host& host = environment().host;
    const auto reference = RequireField(host, environment().binder.ClassOf(type()), "reference");
    const auto request = RequireField(host, reference.type.klass, "request");
    const auto identity = RequireField(host, reference.type.klass, "identity");
    const size_t start = reference.offset - host::kObjectHeaderSize;
    fields_ = {&ConverterOfClass(environment(), request.type.klass), start + request.offset,
               start + identity.offset};
    return fields_;
  }

  int lua_kind_;
  mutable Fields fields_;
};

}  // namespace

const Converter& NewHolderConverter(Environment& environment, Type& type, LuaKind held) {
  return environment.arena.New<HolderConverter>(
      environment, type, held == LuaKind::kTable ? LUA_TTABLE : LUA_TFUNCTION);
}

void HandOverGlobals(Environment& environment, lua_State* L, uint32_t token) {
  host::Host& host = environment.host;
  host::Assembly* zlua = host.FindAssembly("ZLua");
  host::Class* klass =
      zlua ? host.FindClass(zlua, {"ZLua", "LuaReference", nullptr, token}) : nullptr;
  if (klass == nullptr) Fail("ZLua.LuaReference is not in an assembly that is named ZLua");
  const host::FieldSummary place = RequireField(host, klass, "handedOver");
  Object* request = nullptr;
  lua_pushglobaltable(L);
  NewRequest(ConverterOfClass(environment, place.type.klass), L, -1, &request);
  host.WriteStatic(place.field, &request);
}

}  // namespace zmeta::lua
