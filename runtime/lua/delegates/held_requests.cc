// What C# asks of a Lua value that it holds.
#include <algorithm>

#include "runtime/lua/delegates/callbacks.h"
#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {
namespace {

// As ZLua.LuaVerb.
enum class Verb {
  kGet,
  kSet,
  kLength,
  kCall,
  kConvert,
  kRelease,
  kIdentify,
  kIsTable,
  kNewTable,
  kGetFunction,
  kSetMetatable,
  kEntries,
};

// The parameters of ZLua.LuaRequest. The last three are `ref`s, and arrive as opaque handles.
enum RequestArgument : int { kVerb = 1, kRequestKey, kRequestValue, kType };

constexpr int kHeldUpvalue = 2;
constexpr int kHeld = lua_upvalueindex(kHeldUpvalue);

class Request {
 public:
  Request(lua_State* L, const Converter& requests)
      : L_(L),
        requests_(requests),
        environment_(requests.environment()),
        handles_(environment_.Get<OpaqueHandles>()) {}

  lua_Integer Serve() const {
    switch (static_cast<Verb>(lua_tointeger(L_, kVerb))) {
      case Verb::kGet:
        return Get();
      case Verb::kSet:
        Push(Variable(kRequestKey));
        Push(Variable(kRequestValue));
        lua_settable(L_, kHeld);
        return 0;
      case Verb::kLength:
        return luaL_len(L_, kHeld);
      case Verb::kCall:
        return Call();
      case Verb::kConvert:
        lua_pushvalue(L_, kHeld);
        return Answer();
      case Verb::kRelease:
        lua_pushnil(L_);
        lua_replace(L_, kHeld);
        return 0;
      case Verb::kIdentify:
        return static_cast<lua_Integer>(reinterpret_cast<uintptr_t>(lua_topointer(L_, kHeld)));
      case Verb::kIsTable:
        return lua_istable(L_, kHeld) ? 1 : 0;
      case Verb::kNewTable:
        lua_newtable(L_);
        return Answer();
      case Verb::kGetFunction:
        return GetFunction();
      case Verb::kSetMetatable:
        return SetMetatable();
      case Verb::kEntries:
        return Entries();
    }
    Fail("ZLua.dll is newer than the native zmeta");
  }

 private:
  Object** Variable(RequestArgument argument) const {
    const OpaqueValue* variable = handles_.Find(L_, argument);
    if (variable == nullptr) Fail("only ZLua.dll may call this function");
    return static_cast<Object**>(variable->place);
  }

  // Pushes the object as its run-time type.
  void Push(Handle object) const {
    Object* pinned = nullptr;
    host::Class* klass = environment_.host.Identify(object, &pinned).klass;
    if (klass == nullptr) return lua_pushnil(L_);
    const Converter* converter = FindConverterOfClass(environment_, klass);
    (converter ? *converter : ObjectsConverter(environment_)).PushUnboxed(L_, &pinned);
    host::KeepPinned(pinned);
  }

  // `place` must not move. For an `object`, a table or a function is stored as a request, which
  // ZLua.dll then wraps.
  void Store(int index, const Converter& converter, Object** place) const {
    Type& type = converter.type();
    Object* object = nullptr;
    if (type.kind == TypeKind::Object && (lua_istable(L_, index) || lua_isfunction(L_, index))) {
      NewRequest(requests_, L_, index, &object);
    } else if (type.kind != TypeKind::Nullable) {
      void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
      void* value = converter.Detach(converter.Require(L_, index, scratch), scratch);
      if (converter.layout().storage == Storage::kReference) {
        object = host::Load<Object*>(value);
      } else {
        converter.Box(value, &object);
      }
    } else if (!lua_isnil(L_, index)) {
      return Store(index, Converter::For(environment_, AsOneValue(type.element())), place);
    }
    environment_.host.StoreReference(place, &object);
  }

  // Answers with the value on top of the stack, converted to the type that C# asked for.
  lua_Integer Answer() const {
    host::Class* klass = environment_.host.ClassOfTypeObject(Variable(kType));
    Store(lua_gettop(L_), ConverterOfClass(environment_, klass), Variable(kRequestValue));
    return 0;
  }

  lua_Integer Get() const {
    Push(Variable(kRequestKey));
    const int key = lua_gettop(L_);
    lua_pushvalue(L_, key);
    lua_gettable(L_, kHeld);
    return WithErrorPrefix(
        [&] {
          return lua_type(L_, key) == LUA_TSTRING
                     ? Concat("the field '", ToText(L_, key), "'")
                     : Concat("the value at ", Describe(environment_, L_, key));
        },
        [&] { return Answer(); });
  }

  // The request's value is an object[] of arguments, and is replaced by an object[] of results.
  lua_Integer Call() const {
    host::Host& host = environment_.host;
    Object* array = nullptr;
    const auto element = [&](uint32_t i) {
      return reinterpret_cast<Object**>(host::ArrayElements(array)) + i;
    };
    host.Pin(Variable(kRequestValue), &array);
    const uint32_t count = host::ArrayLength(array);
    ReserveStack(L_, static_cast<int>(std::min<uint32_t>(count, LUAI_MAXSTACK)));
    lua_pushvalue(L_, kHeld);
    const int first = lua_gettop(L_);
    for (uint32_t i = 0; i < count; ++i) Push(element(i));
    host::KeepPinned(array);
    lua_call(L_, static_cast<int>(count), LUA_MULTRET);

    ReserveStack(L_, 0);
    const host::Dimension results{0, static_cast<uint32_t>(lua_gettop(L_) - first + 1)};
    host.NewArray(host.ClassOfTypeObject(Variable(kType)), {&results, 1}, &array);
    for (uint32_t i = 0; i < results.length; ++i) {
      WithErrorPrefix(
          [&] { return Concat("result ", i + 1); },
          [&] { Store(first + static_cast<int>(i), ObjectsConverter(environment_), element(i)); });
    }
    host.StoreReference(Variable(kRequestValue), &array);
    return 0;
  }

  lua_Integer SetMetatable() const {
    Push(Variable(kRequestValue));
    if (!lua_istable(L_, -1) && !lua_isnil(L_, -1)) Fail("a metatable must be a table");
    lua_setmetatable(L_, kHeld);
    return 0;
  }

  // Answers with a new sequence, in which each key is followed by its value.
  lua_Integer Entries() const {
    if (!lua_istable(L_, kHeld)) Fail("only a table has entries");
    lua_newtable(L_);
    const int entries = lua_gettop(L_);
    lua_pushnil(L_);
    for (lua_Integer count = 0; lua_next(L_, kHeld) != 0; count += 2) {
      lua_pushvalue(L_, -2);
      lua_rawseti(L_, entries, count + 1);
      lua_rawseti(L_, entries, count + 2);
    }
    return Answer();
  }

  // This is asked of the globals. The key is a module's name, and the value is a function's name.
  lua_Integer GetFunction() const {
    enum : int { kModuleName = kType + 1, kName, kModule, kFunction };
    const Converter& strings =
        Converter::Plain(environment_, environment_.binder.CoreType(TypeKind::String));
    strings.Push(L_, Variable(kRequestKey));
    strings.Push(L_, Variable(kRequestValue));
    lua_getfield(L_, kHeld, "require");
    lua_pushvalue(L_, kModuleName);
    lua_call(L_, 1, 1);
    const auto subject = [&] { return Concat(ToText(L_, kModuleName), ".", ToText(L_, kName)); };
    if (!lua_istable(L_, kModule) && lua_type(L_, kModule) != LUA_TUSERDATA) {
      Fail(subject(), ": the module returns no table");
    }
    lua_pushvalue(L_, kName);
    lua_gettable(L_, kModule);
    return WithErrorPrefix(subject, [&] {
      if (lua_isnil(L_, kFunction)) Fail("the module has no such function");
      return Answer();
    });
  }

  lua_State* L_;
  const Converter& requests_;
  Environment& environment_;
  OpaqueHandles& handles_;
};

int ServeRequest(lua_State* L, Converter& requests) {
  lua_pushinteger(L, Request(L, requests).Serve());
  return 1;
}

}  // namespace

void NewRequest(const Converter& requests, lua_State* L, int index, Object** result) {
  ReserveStack(L, 2);
  lua_pushvalue(L, index);
  PushClosure<ServeRequest>(L, const_cast<Converter&>(requests), 1);
  requests.Require(L, lua_gettop(L), result);
  lua_pop(L, 1);
}

bool PushRequested(Environment& environment, lua_State* L, Handle request) {
  ReserveStack(L, 2);
  if (!environment.Get<Callbacks>().PushFunctionOf(L, request)) return false;
  lua_getupvalue(L, -1, kHeldUpvalue);
  lua_remove(L, -2);
  return true;
}

}  // namespace zmeta::lua
