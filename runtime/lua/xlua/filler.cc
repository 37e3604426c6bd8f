#include "runtime/lua/xlua/filler.h"

#include "platform/error.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/nested_tables.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

// A lone parameter would take a number for a string, a numeral for a number, and anything for a
// bool. An item may not, nor may a dictionary's key or value.
void RefuseIfLoose(Environment& environment, lua_State* L, int index, Type& type) {
  const vm::Slot item = vm::At(L, index);
  const bool is_loose =
      type.kind == TypeKind::String
          ? item.type() == LUA_TNUMBER
          : type.kind == TypeKind::Boolean && item.type() != LUA_TBOOLEAN && !item.is_userdata();
  if (is_loose || (item.is_string() && xlua_rules::TakesNumerals(type)))
    FailAsMismatch(environment, L, index, NameOf(type));
}

std::string DescribeKey(Environment& environment, lua_State* L, int index) {
  return lua_type(L, index) == LUA_TSTRING ? Concat("'", ToText(L, index), "'")
                                           : Describe(environment, L, index);
}

}  // namespace

Filler::Filler(Environment& environment, Type& type)
    : environment_(environment), type_(type), list_(xlua_rules::AsList(environment.binder, type)) {
  if (Member* store = xlua_rules::FindItemStore(environment.binder, type)) {
    store_ = &Method::Of(environment, *store);
    return;
  }
  const auto members = xlua_rules::FilledMembersOf(environment.binder, type);
  parts_ = environment.arena.NewArray<Part>(members.size());
  for (size_t i = 0; i < parts_.size(); ++i) parts_[i] = {members[i].name, members[i].value};
}

void Filler::Push(lua_State* L, int table) {
  NestedTable::Push(L, table, type_, this, [&] {
    RefuseNamespace(L, table);
    PushTypeTable(environment_, L, type_);
    lua_call(L, 0, 1);
    const int object = lua_gettop(L);
    if (store_ == nullptr) {
      SetMembers(L, table, object);
    } else {
      list_ ? AddItems(L, table, object) : AddEntries(L, table, object);
    }
    lua_settop(L, object);
  });
}

void Filler::AddItems(lua_State* L, int table, int object) {
  if (!IsSequence(environment_, L, table)) {
    Fail("expected ", NameOf(type_), ", got a table that is no sequence");
  }
  lua_Integer position = 1;
  WithErrorPrefix([&] { return Concat("item ", position); },
                  [&] {
                    for (; lua_rawgeti(L, table, position) != LUA_TNIL; ++position) {
                      RefuseIfLoose(environment_, L, object + 1, list_->element());
                      store_->Call(L, {object, object + 1, 1});
                      lua_settop(L, object);
                    }
                  });
}

void Filler::AddEntries(lua_State* L, int table, int object) {
  const int key = object + 1;
  const int value = object + 2;
  const Signature& signature = environment_.binder.SignatureOf(store_->member());
  WithErrorPrefix([&] { return Concat("key ", DescribeKey(environment_, L, key)); },
                  [&] {
                    for (lua_pushnil(L); lua_next(L, table) != 0; lua_settop(L, key)) {
                      RefuseIfLoose(environment_, L, key, *signature.parameters.front().type);
                      RefuseIfLoose(environment_, L, value, *signature.parameters.back().type);
                      store_->Call(L, {object, key, 2});
                    }
                  });
}

void Filler::SetMembers(lua_State* L, int table, int object) {
  bool has_filled = false;
  for (Part& part : parts_) {
    part.key.PushOnce(L, [&] { PushText(L, part.name); });
    if (lua_rawget(L, table) != LUA_TNIL) {
      if (part.accessor == nullptr) part.accessor = &NewAccessor(environment_, part.value);
      part.accessor->Set(L, object, object + 1);
      has_filled = true;
    }
    lua_settop(L, object);
  }
  if (!has_filled) RefuseUnlessEmpty(L, table, type_, parts_.empty() ? "" : parts_.front().name);
}

}  // namespace zmeta::lua::xlua
