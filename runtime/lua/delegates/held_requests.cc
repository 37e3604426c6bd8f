#include "runtime/lua/delegates/held_requests.h"

#include "platform/text.h"
#include "runtime/lua/delegates/callback_type.h"
#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/delegates/held_values.h"
#include "runtime/lua/delegates/operands.h"
#include "runtime/lua/delegates/woven_calls.h"
#include "runtime/lua/state/function_globals.h"
#include "runtime/lua/state/limits.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/vector_converter.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua {
namespace {

// As ZLua.LuaVerb, which describes each.
enum class Verb {
  kRelease,
  kLength,
  kCollect,
  kListEntries,
  kEndEntries,
  kCallWoven,
  // The rest have operands.
  kGet,
  kSet,
  kGetInPath,
  kSetInPath,
  kNextKey,
  kNextEntry,
  kSetMetatable,
  kConvert,
  kCall,
  kAction,
  kFunc,
  kNewTable,
  kGetFunction,
  kLoad,
  kCompile,
  kSetGlobals,
  kConvertTo,
};
constexpr int kFromXLua = 0x100;

// Each request starts with its held value as the only one on the stack.
constexpr int kHeld = 1;

// A copy of a table's entries is kept for the next loop, unless it has grown larger than this.
constexpr lua_Integer kLongestSpareList = 2048;
struct SpareList {
  Anchor table;  // Or false, while a loop has it.
};

// Copies the entries into a sequence in which each key is followed by its value, and holds that.
int64_t ListEntries(HeldValues& held, lua_State* L) {
  enum : int { kList = kHeld + 1, kEntryKey, kEntryValue };
  if (!lua_istable(L, kHeld)) Fail("only a table has entries");
  Anchor& spare = held.environment().Get<SpareList>().table;
  spare.PushTable(L);
  vm::PushBoolean(L, false);
  spare.Set(L);
  if (!lua_istable(L, kList)) {
    lua_newtable(L);
    lua_replace(L, kList);
  }
  const vm::RawTable list(vm::Within(L, kList));
  vm::PushNil(L);
  for (lua_Integer count = 0; lua_next(L, kHeld) != 0; vm::Pop(L)) {
    list.Set(L, ++count, vm::Within(L, kEntryKey));
    list.Set(L, ++count, vm::Within(L, kEntryValue));
  }
  return static_cast<int64_t>(held.Hold(L, vm::Within(L, kList), nullptr));
}

void EndEntries(HeldValues& held, lua_State* L, uint32_t index) {
  held.table().Release(L, index);
  const vm::RawTable list(vm::Within(L, kHeld));
  if (!list[kLongestSpareList].is_nil()) return;
  for (lua_Integer i = 1; !list[i].is_nil(); ++i) list.Set(L, i, vm::Slot::Nil());
  held.environment().Get<SpareList>().table.Set(L);
}

class Request {
 public:
  Request(Environment& environment, lua_State* L, void** operands, DialectName api)
      : environment_(environment), L_(L), operands_(environment, L, operands, api) {}

  void Serve(Verb verb, int64_t& number) const {
    switch (verb) {
      case Verb::kGet:
        operands_.Push(Operand::kFirst);
        vm::PushIndexed(L_, kHeld, kHeld + 1);
        return AnswerForKey(kHeld + 1);
      case Verb::kSet:
        operands_.Push(Operand::kFirst);
        operands_.Push(Operand::kSecond);
        return lua_settable(L_, kHeld);
      case Verb::kGetInPath:
        return GetInPath();
      case Verb::kSetInPath:
        return SetInPath();
      case Verb::kNextKey:
      case Verb::kNextEntry:
        return Next(number, /*with_value=*/verb == Verb::kNextEntry);
      case Verb::kSetMetatable:
        operands_.Push(Operand::kFirst);
        if (environment_.limits != nullptr) RefuseFinalizer(L_, kHeld + 1);
        return static_cast<void>(lua_setmetatable(L_, kHeld));
      case Verb::kConvert:
        return Answer();
      case Verb::kCall:
        return Call();
      case Verb::kAction:
        return CallTyped(static_cast<int>(number), 0);
      case Verb::kFunc:
        CallTyped(static_cast<int>(number), 1);
        if (HasXLuaCallbacks(environment_) && vm::At(L_, -1).is_nil()) return;
        return WithErrorPrefix([] { return "the result of a Lua function"; }, [&] { Answer(); });
      case Verb::kNewTable:
        lua_newtable(L_);
        return Answer();
      case Verb::kGetFunction:
        return GetFunction();
      case Verb::kLoad:
        Load();
        return Answer();
      case Verb::kCompile:
        return Compile();
      case Verb::kSetGlobals:
        operands_.Push(Operand::kFirst);
        return SetGlobalsOf(L_, kHeld, kHeld + 1);
      case Verb::kConvertTo:
        return ConvertTo(number);
      default:
        Fail("ZLua.dll is newer than the native zmeta");
    }
  }

 private:
  // The value on top of the stack is the result.
  void Answer() const { operands_.Store(Operand::kResult, vm::Count(L_)); }

  void ConvertTo(int64_t type_handle) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): C# has passed a pointer as the number.
    void* handle = reinterpret_cast<void*>(static_cast<intptr_t>(type_handle));
    const Converter& converter =
        ConverterOfClass(environment_, environment_.host.ClassOfTypeHandle(handle));
    uint64_t scratch = 0;
    converter.Store(operands_.Variable(Operand::kResult), converter.Require(L_, kHeld, &scratch));
  }

  void AnswerForKey(int key) const {
    WithErrorPrefix(
        [&] {
          return lua_type(L_, key) == LUA_TSTRING
                     ? Concat("the field '", ToText(L_, key), "'")
                     : Concat("the value at ", Describe(environment_, L_, key));
        },
        [&] { Answer(); });
  }

  // The stack while a path is followed.
  enum : int { kPath = kHeld + 1, kName };

  // Replaces the held value with the table that has the path's last name, and pushes that name. If
  // a table on the way is absent, it pushes that one's name instead, and returns the path up to it.
  std::optional<std::string_view> FollowPath() const {
    operands_.Push(Operand::kFirst);
    const std::string_view path = ToText(L_, kPath);
    for (size_t start = 0;; lua_settop(L_, kPath)) {
      const size_t dot = path.find('.', start);
      PushText(L_, path.substr(start, dot - start));
      if (dot == std::string_view::npos) return std::nullopt;
      vm::PushIndexed(L_, kHeld, kName);
      if (lua_isnil(L_, -1)) return path.substr(0, path.rfind('.'));
      if (!lua_istable(L_, -1)) {
        Fail("the field '", ToText(L_, kName), "': expected a table, got ",
             Describe(environment_, L_, vm::Count(L_)));
      }
      lua_replace(L_, kHeld);
      start = dot + 1;
    }
  }

  void GetInPath() const {
    if (!FollowPath()) vm::PushIndexed(L_, kHeld, kName);
    AnswerForKey(kName);
  }

  void SetInPath() const {
    if (const auto absent = FollowPath()) Fail("there is no table ", *absent);
    operands_.Push(Operand::kSecond);
    lua_settable(L_, kHeld);
  }

  // The held value is from ListEntries. `position` counts its values that were passed, and becomes
  // 0 when none is left.
  void Next(int64_t& position, bool with_value) const {
    constexpr int kEntryKey = kHeld + 1;
    const vm::RawTable list(vm::Within(L_, kHeld));
    for (; !list[position + 1].is_nil(); lua_settop(L_, kHeld)) {
      vm::Push(L_, list[++position]);
      vm::Push(L_, list[++position]);
      if (!TakeKey(kEntryKey)) continue;
      lua_settop(L_, kEntryKey + 1);
      if (with_value) AnswerForKey(kEntryKey);
      return;
    }
    position = 0;
  }

  bool TakeKey(int key) const {
    // A number would convert to a string, and a numeral to a number.
    Type& wanted = operands_.ConverterOf(Operand::kFirst).type();
    if (vm::Within(L_, key).is_string() ? xlua_rules::TakesNumerals(wanted)
                                        : wanted.kind == TypeKind::String)
      return false;
    try {
      return operands_.TryStore(Operand::kFirst, key);
    } catch (const std::runtime_error&) {
      return false;  // Such as a table with an element that does not fit the array.
    }
  }

  void CallTyped(int argument_count, int result_count) const {
    for (int i = 0; i < argument_count; ++i) operands_.Push(static_cast<Operand>(i));
    vm::Call(L_, argument_count, result_count);
  }

  // Both the first operand and the result are an object[].
  void Call() const {
    lua_call(L_, operands_.Spread(Operand::kFirst), LUA_MULTRET);

    ReserveStack(L_, 0);
    const host::Dimension length{0, static_cast<uint32_t>(vm::Count(L_))};
    Object** results = operands_.Variable(Operand::kResult);
    environment_.host.NewArray(operands_.ClassOf(Operand::kResult), {&length, 1}, results);
    for (uint32_t i = 0; i < length.length; ++i) {
      WithErrorPrefix(
          [&] { return Concat("result ", i + 1); },
          [&] { operands_.StoreObject(host::ElementsOf(*results) + i, static_cast<int>(i) + 1); });
    }
  }

  void GetFunction() const {
    enum : int { kModuleName = kHeld + 1, kFunctionName, kModule, kFunction };
    operands_.Push(Operand::kFirst);
    operands_.Push(Operand::kSecond);
    lua_getfield(L_, kHeld, "require");
    lua_pushvalue(L_, kModuleName);
    lua_call(L_, 1, 1);
    const auto subject = [&] {
      return Concat(ToText(L_, kModuleName), ".", ToText(L_, kFunctionName));
    };
    if (!lua_istable(L_, kModule) && lua_type(L_, kModule) != LUA_TUSERDATA) {
      Fail(subject(), ": the module returns no table");
    }
    vm::PushIndexed(L_, kModule, kFunctionName);
    WithErrorPrefix(subject, [&] {
      if (lua_isnil(L_, kFunction)) Fail("the module has no such function");
      Answer();
    });
  }

  // Pushes the chunk as a function.
  void Load() const {
    enum : int { kCode = kHeld + 1, kChunkName, kGlobals, kChunk };
    PushBytes(environment_, L_, operands_.Variable(Operand::kFirst));
    operands_.Push(Operand::kSecond);
    operands_.Push(Operand::kThird);
    const std::string_view code = WithoutByteOrderMark(ToText(L_, kCode));
    const char* name = lua_isnil(L_, kChunkName) ? code.data() : lua_tostring(L_, kChunkName);
    if (LoadChunk(L_, code, name) != LUA_OK) lua_error(L_);
    if (!lua_isnil(L_, kGlobals)) {
      lua_pushvalue(L_, kGlobals);
      lua_setupvalue(L_, kChunk, 1);
    }
    lua_settop(L_, kChunk);
  }

  void Compile() const {
    Load();
    const auto append = [](lua_State* /*L*/, const void* bytes, size_t size, void* text) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
      return 0;
    };
    std::string bytecode;
    lua_dump(L_, append, &bytecode, /*strip=*/0);
    PushOwnedText(L_, std::move(bytecode));
    Answer();
  }

  Environment& environment_;
  lua_State* L_;
  Operands operands_;
};

}  // namespace

CallbackOutcome ServeRequest(uint64_t id, int verb, int64_t& number, void** operands) noexcept {
  const StateVisit visit(HeldTable::SerialOf(id));
  HeldValues* held = HeldValues::Find(visit, id);
  if (held == nullptr) return HeldValues::Refuse(id);
  const uint32_t index = HeldTable::IndexOf(id);
  const auto asked = static_cast<Verb>(verb & ~kFromXLua);
  if (asked == Verb::kRelease) {
    held->table().Release(held->environment().main_thread, index);
    return CallbackOutcome::kDone;
  }

  return held->Enter(visit, index, [=, &number](lua_State* L) {
    switch (asked) {
      case Verb::kLength:
        number = luaL_len(L, kHeld);
        break;
      case Verb::kCollect:
        number = lua_gc(L, static_cast<int>(number >> 32), static_cast<int>(number));
        break;
      case Verb::kListEntries:
        number = ListEntries(*held, L);
        break;
      case Verb::kEndEntries:
        EndEntries(*held, L, index);
        break;
      case Verb::kCallWoven:
        number = CallWoven(held->environment(), L, operands) ? 1 : 0;
        break;
      default:
        const DialectName api = (verb & kFromXLua) != 0 ? DialectName::kXLua : DialectName::kZLua;
        Request(held->environment(), L, operands, api).Serve(asked, number);
    }
  });
}

}  // namespace zmeta::lua
