#include "runtime/lua/values/converter.h"

#include <cstring>
#include <string_view>

#include "platform/error.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/values/describe.h"

namespace zmeta::lua {
namespace {

struct Converters {
  explicit Converters(Environment& environment) : with_rule(environment.arena) {}

  SideTable<Type, const Converter> plain;
  ArenaMap<std::pair<Type*, const fb::MarshalRule*>, const Converter*> with_rule;
};

}  // namespace

const Converter& Converter::Plain(Environment& environment, Type& type) {
  auto& plain = environment.Get<Converters>().plain;
  if (const Converter* converter = plain.Find(type)) return *converter;
  if (type.is_open()) Fail(NameOf(type), " is a generic definition, and has no values");
  if (environment.binder.policy() != nullptr && IsAddress(type.kind)) {
    Fail("a sandbox has no pointers, and so no ", NameOf(type));
  }
  return *plain.Set(type, &environment.dialect->NewConverter({&type}));
}

const Converter& Converter::For(Environment& environment, const MarshalledType& target) {
  if (target.rule.kind == fb::MarshalKind::Default) return Plain(environment, *target.type);
  auto& with_rule = environment.Get<Converters>().with_rule;
  const std::pair key(target.type, target.rule.record);
  if (const auto* known = with_rule.Find(key)) return **known;
  return *with_rule.Set(key, &environment.dialect->NewConverter(target));
}

void Converter::UseAsPlainConverter() const {
  environment_.Get<Converters>().plain.Set(type_, this);
}

void* Converter::Convert(lua_State* L, int index, void* scratch) const {
  void* value = Read(L, index, scratch);
  return value ? value : ReadIndirectly(L, index, scratch);
}

void* Converter::ReadIndirectly(lua_State* L, int index, void* scratch) const {
  if (layout_.width > 1) return nullptr;
  const int top = vm::Count(L);
  if (index < 0) index = lua_absindex(L, index);
  ReserveStack(L, 1);
  Dialect& dialect = *environment_.dialect;
  const bool is_struct =
      layout_.storage == Storage::kPlainStruct || layout_.storage == Storage::kStructWithReferences;
  if (is_struct && dialect.ConvertToStruct(L, index, *this, scratch)) return scratch;
  if (!dialect.PushSubstitute(L, index, type_)) return nullptr;
  void* value = Read(L, top + 1, scratch);
  if (value != nullptr) value = Detach(value, scratch);
  lua_settop(L, top);
  return value;
}

void* Converter::RequireIndirectly(lua_State* L, int index, void* scratch) const {
  void* value = ReadIndirectly(L, index, scratch);
  if (value == nullptr) FailAsMismatch(environment_, L, index, NameOf(type_));
  return value;
}

void* Converter::Detach(void* value, void* scratch) const {
  if (value == scratch) return scratch;
  if (layout_.storage == Storage::kReference) {
    environment_.host.Pin(static_cast<Handle>(value), static_cast<Object**>(scratch));
  } else {
    host::CopyValue(scratch, value, layout_.size);
  }
  return scratch;
}

void Converter::StoreReferences(void* place, void* value) const {
  if (layout_.storage == Storage::kReference) {
    environment_.host.StoreReference(static_cast<Object**>(place), static_cast<Handle>(value));
  } else {
    environment_.host.StoreStruct(place, value, environment_.binder.KnownClass(type_));
  }
}

void Converter::Box(void* value, Object** result) const {
  environment_.host.NewObject(environment_.binder.ClassOf(type_), result);
  Store(host::BoxedValue(*result), value);
}

void Converter::PushUnboxed(lua_State* L, Object** pinned) const {
  if (*pinned == nullptr) return lua_pushnil(L);
  if (layout_.storage == Storage::kReference) return Push(L, pinned);
  const Converter& boxed =
      type_.kind == TypeKind::Nullable ? Plain(environment_, type_.element()) : *this;
  boxed.Push(L, host::BoxedValue(*pinned));
}

void PushConstant(Environment& environment, lua_State* L, const Plan& plan,
                  const fb::Constant& constant) {
  const uint64_t bits = BitsOf(constant);
  switch (constant.kind()) {
    case TypeKind::Void:
      return lua_pushnil(L);
    case TypeKind::Boolean:
      return lua_pushboolean(L, bits != 0);
    case TypeKind::Single:
    case TypeKind::Double:
      return lua_pushnumber(L, host::Load<double>(&bits));
    case TypeKind::String:
      return PushText(L, plan.bytes(constant));
    case TypeKind::Decimal:
    case TypeKind::Struct: {
      const std::string_view bytes = plan.bytes(constant);
      Type& planned = constant.kind() == TypeKind::Decimal
                          ? environment.binder.CoreType(TypeKind::Decimal)
                          : environment.binder.CoreType("System.DateTime");
      const Converter& converter = Converter::Plain(environment, planned);
      if (converter.layout().size != bytes.size()) {
        plan.file().FailAsInvalid("a constant has the wrong size");
      }
      return converter.Push(L, const_cast<char*>(bytes.data()));
    }
    default:
      return lua_pushinteger(L, static_cast<lua_Integer>(bits));
  }
}

}  // namespace zmeta::lua
