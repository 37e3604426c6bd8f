// The forms that [LuaMarshalAs] asks for.
#include <cstring>

#include "runtime/binding/relations.h"
#include "runtime/lua/accessor.h"
#include "runtime/lua/arrays.h"
#include "runtime/lua/method.h"

namespace zmeta::lua {
namespace {

using fb::MarshalKind;

// Changes how the plain converter's values look in Lua. Unless overridden, it reads as that does.
class Reshaper : public Converter {
 public:
  explicit Reshaper(const Converter& plain, int width = 1)
      : Converter(plain.environment(), plain.type(), Reshape(plain.layout(), width)),
        plain_(plain) {}

  void* Read(lua_State* L, int index, void* scratch) const override {
    return plain_.Read(L, index, scratch);
  }

 protected:
  const Converter& plain() const { return plain_; }

 private:
  static Layout Reshape(Layout layout, int width) {
    layout.is_quick = false;
    layout.is_int32 = false;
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
    environment().opaque_handles.PushCopy(L, value, plain());
  }
};

class UserDataConverter final : public ObjectConverter {
 public:
  using ObjectConverter::ObjectConverter;

  void* Read(lua_State* L, int index, void* scratch) const override {
    return ReadObject(L, index, scratch);
  }
};

// Table and UnpackedValues. Both work through a userdata, as a script would.
class MembersConverter final : public Reshaper {
 public:
  MembersConverter(const Converter& plain, const Slot& slot)
      : Reshaper(plain, slot.width()),
        in_table_(slot.marshal.kind == MarshalKind::Table),
        members_(environment().arena.NewArray<Member>(slot.marshal.members.size())) {
    for (size_t i = 0; i < members_.size(); ++i) {
      std::string_view name = slot.marshal.plan->string(slot.marshal.members[i]);
      const bool is_optional = name.ends_with('?');
      name.remove_suffix(is_optional ? 1 : 0);
      members_[i] = {name, is_optional, &RequireAccessor(name)};
    }
  }

  void* Read(lua_State* L, int index, void* scratch) const override {
    if (in_table_ && !lua_istable(L, index)) return plain().Read(L, index, scratch);
    ReserveStack(L, 2);
    index = lua_absindex(L, index);
    PushNewInstance(L, scratch);
    const int instance = lua_gettop(L);
    for (const Member& member : members_) {
      if (in_table_) {
        PushView(L, member.name);
        lua_rawget(L, index);
      } else {
        lua_pushvalue(L, index++);
      }
      if (lua_isnil(L, -1) && in_table_ && !member.is_optional) {
        Fail("the table for ", NameOf(type()), " lacks '", member.name, "'");
      }
      if (!lua_isnil(L, -1) || !member.is_optional) member.accessor->Set(L, instance, instance + 1);
      lua_settop(L, instance);
    }
    void* value = Detach(plain().Require(L, instance, scratch), scratch);
    lua_pop(L, 1);
    return value;
  }

  void Push(lua_State* L, void* value) const override {
    ReserveStack(L, layout().width);
    plain().Push(L, value);
    const int instance = lua_gettop(L);
    if (lua_isnil(L, instance)) return lua_settop(L, instance + layout().width - 1);
    if (in_table_) lua_createtable(L, 0, static_cast<int>(members_.size()));
    for (const Member& member : members_) {
      if (in_table_) PushView(L, member.name);
      member.accessor->Get(L, instance);
      if (in_table_) lua_rawset(L, -3);
    }
    lua_remove(L, instance);
  }

 private:
  struct Member {
    std::string_view name;
    bool is_optional;
    Accessor* accessor;
  };

  Accessor& RequireAccessor(std::string_view name) const {
    TypeBinding& owner = Unlifted(type());
    const fb::Group* group = FindGroup(owner, Scope::kInstance, name);
    if (group == nullptr || group->kind() == fb::GroupKind::Methods) {
      Fail(NameOf(owner), " has no field or property '", name, "' for its marshal rule");
    }
    return NewAccessor(environment(), owner, *group);
  }

  void PushNewInstance(lua_State* L, void* scratch) const {
    TypeBinding& made = Unlifted(type());
    if (IsValueType(made.kind)) {
      std::memset(scratch, 0, layout().size);
      return Plain(environment(), made).Push(L, scratch);
    }
    MemberBinding* constructor = FindDefaultConstructor(environment().binder, made);
    if (constructor == nullptr) {
      Fail(NameOf(made), " has no public parameterless constructor, so pass an instance of it");
    }
    Method::Of(environment(), *constructor).Call(L, {0, 0, 0});
  }

  bool in_table_;
  std::span<Member> members_;
};

}  // namespace

const Converter& NewMarshalConverter(Environment& environment, const Slot& slot) {
  TypeBinding& type = *slot.type;
  const Converter& plain = Converter::Plain(environment, type);
  Arena& arena = environment.arena;
  switch (slot.marshal.kind) {
    case MarshalKind::UserData:
      if (type.kind == TypeKind::String) return arena.New<UserDataConverter>(environment, type);
      return plain;
    case MarshalKind::Bytes:
      if (type.kind != TypeKind::Vector || type.element().kind != TypeKind::Byte) return plain;
      return arena.New<BytesConverter>(plain);
    case MarshalKind::OpaqueValue:
      return arena.New<OpaqueConverter>(plain);
    default:
      if (slot.marshal.members.empty()) Fail(NameOf(type), " has a marshal rule with no members");
      return arena.New<MembersConverter>(plain, slot);
  }
}

}  // namespace zmeta::lua
