#include "runtime/lua/calls/marshal_converter.h"

#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "platform/error.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/calls/method.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/values/nested_tables.h"
#include "runtime/lua/values/opaque_handles.h"
#include "runtime/lua/values/vector_converter.h"
#include "schema/model/ranking.h"
#include "schema/model/relations.h"

namespace zmeta::lua {
namespace {

using fb::MarshalKind;

// Changes how the plain converter's values look in Lua. Unless overridden, it reads as that does.
class Reshaper : public Converter {
 public:
  explicit Reshaper(const Converter& plain, int width = 1)
      : Converter(plain.environment(), plain.type(), Reshape(plain.layout(), width)),
        plain_(plain) {}

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    return plain_.Take(L, value, scratch);
  }

 protected:
  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    return plain_.Read(L, index, scratch);
  }
  const Converter& plain() const { return plain_; }

 private:
  static Layout Reshape(Layout layout, int width) {
    layout.push_allocates = true;
    layout.is_bare_scalar = false;
    layout.width = width;
    return layout;
  }

  const Converter& plain_;
};

class BytesConverter final : public Reshaper {
 public:
  using Reshaper::Reshaper;

  void Push(lua_State* L, void* value) const override {
    PushBytes(environment(), L, static_cast<Handle>(value));
  }
};

class OpaqueConverter final : public Reshaper {
 public:
  using Reshaper::Reshaper;

  void Push(lua_State* L, void* value) const override {
    environment().Get<OpaqueHandles>().PushCopy(L, value, plain());
  }
};

class UserDataConverter final : public ObjectConverter {
 public:
  using ObjectConverter::ObjectConverter;

  void* Take(lua_State* /*L*/, vm::Slot value, void* scratch) const override {
    return TakeObject(value, scratch);
  }
};

class ActualTypeConverter final : public Reshaper {
 public:
  using Reshaper::Reshaper;

  void Push(lua_State* L, void* value) const override {
    Object* pinned = nullptr;
    const host::Identity identity =
        environment().host.Identify(static_cast<Handle>(value), &pinned);
    if (pinned == nullptr) return vm::PushNil(L);
    TypeView* const* known = views_.Find(identity.klass);
    objects_.PushIdentified(L, &pinned, identity, known ? **known : Learn(identity.klass));
  }

 private:
  // A class that no plan shows appears as its nearest base that one does, unless that would lose
  // the declared type.
  [[gnu::noinline]] TypeView& Learn(host::Class* klass) const {
    Binder& binder = environment().binder;
    Type* shown = nullptr;
    for (host::Class* step = klass; step && !shown; step = environment().host.BaseOf(step)) {
      shown = binder.TypeOf(step);
    }
    if (shown == nullptr || !IsSubtype(binder, *shown, type())) shown = &type();
    return *views_.Set(environment().arena, klass, &TypeView::Of(environment(), *shown));
  }

  ObjectTable& objects_ = environment().Get<ObjectTable>();
  mutable AddressMap<host::Class, TypeView*> views_;
};

// For Table and UnpackedValues. Both push the value as a userdata, and then read or write its
// members as a script would.
class MembersConverter final : public Reshaper {
 public:
  MembersConverter(const Converter& plain, const MarshalledType& target)
      : Reshaper(plain, target.width()),
        in_table_(target.rule.kind == MarshalKind::Table),
        parts_(environment().arena.NewArray<Part>(target.rule.part_count())) {
    for (size_t i = 0; i < parts_.size(); ++i) {
      parts_[i] = {target.rule.part(i), &RequireAccessor(target.rule.part(i).name)};
    }
  }

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    return in_table_ && !value.is_table() ? plain().Take(L, value, scratch) : nullptr;
  }

  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    if (in_table_ && !lua_istable(L, index)) return plain().Read(L, index, scratch);
    ReserveStack(L, 2);
    index = lua_absindex(L, index);
    const auto make = [&] { PushFilled(L, index, scratch); };
    in_table_ ? NestedTable::Push(L, index, type(), this, make) : make();
    void* value = Detach(plain().Require(L, lua_gettop(L), scratch), scratch);
    lua_pop(L, 1);
    return value;
  }

  void Push(lua_State* L, void* value) const override {
    ReserveStack(L, layout().width);
    plain().Push(L, value);
    const int instance = lua_gettop(L);
    if (lua_isnil(L, instance)) return lua_settop(L, instance + layout().width - 1);
    if (in_table_) lua_createtable(L, 0, static_cast<int>(parts_.size()));
    for (const Part& part : parts_) {
      if (in_table_) PushText(L, part.name);
      part.accessor->Get(L, instance);
      if (in_table_) lua_rawset(L, -3);
    }
    lua_remove(L, instance);
  }

 private:
  struct Part : MarshalRule::Part {
    Accessor* accessor;
  };

  Accessor& RequireAccessor(std::string_view name) const {
    Type& owner = Unlifted(type());
    const std::optional<ValueMember> value = FindValue(environment().binder, owner, name);
    if (!value) Fail(NameOf(owner), " has no field or property '", name, "' for its marshal rule");
    return NewAccessor(environment(), *value);
  }

  void PushFilled(lua_State* L, int index, void* scratch) const {
    PushNewInstance(L, scratch);
    const int instance = lua_gettop(L);
    bool has_filled = false;
    for (const Part& part : parts_) {
      if (in_table_) {
        PushText(L, part.name);
        lua_rawget(L, index);
      } else {
        lua_pushvalue(L, index++);
      }
      if (lua_isnil(L, -1) && in_table_ && !part.is_optional) {
        Fail("the table for ", NameOf(type()), " lacks '", part.name, "'");
      }
      if (!lua_isnil(L, -1) || !part.is_optional) {
        part.accessor->Set(L, instance, instance + 1);
        has_filled = true;
      }
      lua_settop(L, instance);
    }
    if (in_table_ && !has_filled) RefuseUnlessEmpty(L, index, type(), parts_.front().name);
  }

  void PushNewInstance(lua_State* L, void* scratch) const {
    Type& made = Unlifted(type());
    if (IsValueType(made.kind)) {
      std::memset(scratch, 0, layout().size);
      return Plain(environment(), made).Push(L, scratch);
    }
    Member* constructor = FindDefaultConstructor(environment().binder, made);
    if (constructor == nullptr) {
      Fail(NameOf(made), " has no public parameterless constructor, so pass an instance of it");
    }
    Method::Of(environment(), *constructor).Call(L, {0, 0, 0});
  }

  bool in_table_;
  std::span<Part> parts_;
};

}  // namespace

const Converter& NewMarshalConverter(Environment& environment, const MarshalledType& target) {
  Type& type = *target.type;
  const Converter& plain = Converter::Plain(environment, type);
  Arena& arena = environment.arena;
  switch (target.rule.kind) {
    case MarshalKind::UserData:
      if (type.kind == TypeKind::String) return arena.New<UserDataConverter>(environment, type);
      return plain;
    case MarshalKind::Bytes:
      if (!type.is_bytes()) return plain;
      return arena.New<BytesConverter>(plain);
    case MarshalKind::OpaqueValue:
      return arena.New<OpaqueConverter>(plain);
    case MarshalKind::ActualTypeUserData:
      // The rule may lie on a type parameter. The xLua dialect shows every object's actual type.
      if (!CanShowActualType(type.kind) || KindHeldBy(type) != LuaKind::kOther ||
          environment.dialect->name() == DialectName::kXLua) {
        return plain;
      }
      return arena.New<ActualTypeConverter>(plain);
    default:
      if (target.rule.part_count() == 0) Fail(NameOf(type), " has a marshal rule with no members");
      return arena.New<MembersConverter>(plain, target);
  }
}

}  // namespace zmeta::lua
