// What C# asks of a Lua value that it holds.
#include "runtime/lua/class_converters.h"
#include "runtime/lua/held_values.h"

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

// The parameters of ZLua.LuaRequest. The last three are C# variables.
enum Argument : int { kVerb = 1, kKey, kValue, kType };

constexpr int kHeldUpvalue = 2;
constexpr int kHeld = lua_upvalueindex(kHeldUpvalue);

class Request {
 public:
  Request(lua_State* L, const Converter& requests)
      : L_(L), requests_(requests), environment_(requests.environment()) {}

  lua_Integer Serve() const {
    switch (static_cast<Verb>(lua_tointeger(L_, kVerb))) {
      case Verb::kGet:
        return Get();
      case Verb::kSet:
        Push(Variable(kKey));
        Push(Variable(kValue));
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
  Object** Variable(Argument argument) const {
    const OpaqueValue* variable = environment_.opaque_handles.Find(L_, argument);
    if (variable == nullptr) Fail("only ZLua.dll may call this function");
    return static_cast<Object**>(variable->place);
  }

  // As its run-time type.
  void Push(Handle object) const {
    Object* pinned = nullptr;
    host::Class* klass = environment_.host.Identify(object, &pinned).klass;
    if (klass == nullptr) return lua_pushnil(L_);
    const Converter* converter = FindConverterOfClass(environment_, klass);
    (converter ? *converter : ObjectsConverter(environment_)).PushUnboxed(L_, &pinned);
    host::KeepPinned(pinned);
  }

  // `place` does not move. An `object` takes a table or a function as a bare request.
  void Store(int index, const Converter& converter, Object** place) const {
    TypeBinding& type = converter.type();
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
      return Store(index, Converter::For(environment_, SingleSlot(type.element())), place);
    }
    environment_.host.StoreReference(place, &object);
  }

  // With the value on top.
  lua_Integer Answer() const {
    host::Class* klass = environment_.host.ClassOfTypeObject(Variable(kType));
    Store(lua_gettop(L_), ConverterOfClass(environment_, klass), Variable(kValue));
    return 0;
  }

  lua_Integer Get() const {
    Push(Variable(kKey));
    const int key = lua_gettop(L_);
    lua_pushvalue(L_, key);
    lua_gettable(L_, kHeld);
    return About(
        [&] {
          return lua_type(L_, key) == LUA_TSTRING
                     ? Concat("the field '", ToView(L_, key), "'")
                     : Concat("the value at ", Describe(environment_, L_, key));
        },
        [&] { return Answer(); });
  }

  // The value is an object[] of arguments, and becomes one of results.
  lua_Integer Call() const {
    host::Host& host = environment_.host;
    Object* array = nullptr;
    const auto element = [&](uint32_t i) {
      return reinterpret_cast<Object**>(host::ArrayElements(array)) + i;
    };
    host.Pin(Variable(kValue), &array);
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
      About(
          [&] { return Concat("result ", i + 1); },
          [&] { Store(first + static_cast<int>(i), ObjectsConverter(environment_), element(i)); });
    }
    host.StoreReference(Variable(kValue), &array);
    return 0;
  }

  lua_Integer SetMetatable() const {
    Push(Variable(kValue));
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

  // Of the globals. The key is a module's name, and the value a function's.
  lua_Integer GetFunction() const {
    enum : int { kModuleName = kType + 1, kName, kModule, kFunction };
    const Converter& strings =
        Converter::Plain(environment_, environment_.binder.CoreType(TypeKind::String));
    strings.Push(L_, Variable(kKey));
    strings.Push(L_, Variable(kValue));
    lua_getfield(L_, kHeld, "require");
    lua_pushvalue(L_, kModuleName);
    lua_call(L_, 1, 1);
    const auto subject = [&] { return Concat(ToView(L_, kModuleName), ".", ToView(L_, kName)); };
    if (!lua_istable(L_, kModule) && lua_type(L_, kModule) != LUA_TUSERDATA) {
      Fail(subject(), ": the module returns no table");
    }
    lua_pushvalue(L_, kName);
    lua_gettable(L_, kModule);
    return About(subject, [&] {
      if (lua_isnil(L_, kFunction)) Fail("the module has no such function");
      return Answer();
    });
  }

  lua_State* L_;
  const Converter& requests_;
  Environment& environment_;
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
  if (!environment.callbacks.PushFunctionOf(L, request)) return false;
  lua_getupvalue(L, -1, kHeldUpvalue);
  lua_remove(L, -2);
  return true;
}

}  // namespace zmeta::lua
