#include "runtime/lua/state/hints.h"

#include "runtime/encoding_hint.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/state/guard.h"
#include "schema/model/members.h"
#include "schema/model/xlua_rules.h"
#include "schema/suggestion.h"

namespace zmeta::lua {
namespace {

void ListNestedTypeNames(const Type& type, std::vector<std::string_view>& names) {
  const std::string prefix = Concat(type.definition_name(), "+");
  std::vector<std::string_view> all;
  ListTypeNames(type.plan(), all);
  for (const std::string_view name : all) {
    if (name.starts_with(prefix)) names.push_back(name.substr(prefix.size()));
  }
}

int ReturnAsText(lua_State* L) {
  luaL_tolstring(L, 1, nullptr);
  return 1;
}

// As `tostring`, except that a faulty __tostring does not replace the error that it describes.
void PushTextOfError(lua_State* L, int index) {
  if (lua_type(L, index) == LUA_TSTRING) return lua_pushvalue(L, index);
  lua_pushcfunction(L, ReturnAsText);
  lua_pushvalue(L, index);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) return;
  lua_pushfstring(L, "(the error is a %s whose __tostring failed: %s)", luaL_typename(L, index),
                  lua_isstring(L, -1) != 0 ? lua_tostring(L, -1) : luaL_typename(L, -1));
  lua_remove(L, -2);
}

}  // namespace

// Lua's message names the member, as in "attempt to call a nil value (method 'Bye')".
std::string Hints::ExplainNil(std::string_view message) const {
  const Miss& miss = *last_miss_;
  const std::string_view name = miss.text();
  if (miss.view == nullptr || !message.ends_with(Concat(" '", name, "')")) ||
      message.find("a nil value (") == std::string_view::npos) {
    return {};
  }
  return Concat("\n", NameOf(miss.view->type), " has no ",
                miss.scope == Scope::kStatic ? "static " : "", "member '", name, "'",
                SuggestMember(*miss.view, miss.scope, name));
}

int Hints::ReturnNames(lua_State* L) const {
  lua_newtable(L);
  // A finalizer may refill the list during the loop, which would invalidate an iterator.
  for (size_t i = 0; i < names_.size(); ++i) {
    PushText(L, names_[i]);
    lua_rawseti(L, -2, static_cast<lua_Integer>(i) + 1);
  }
  return 1;
}

std::string SuggestMember(const TypeView& view, Scope scope, std::string_view wrong) {
  if (view.environment.binder.policy() != nullptr) return "";
  const Type& type = view.type;
  const bool is_static = scope == Scope::kStatic;
  if (FindGroup(type, is_static ? Scope::kInstance : Scope::kStatic, wrong) != nullptr) {
    return is_static ? ". It belongs to an instance" : ". It is static, and belongs to the type";
  }
  std::vector<std::string_view> names;
  ListMemberNames(type, scope, /*methods_only=*/false, names);
  const std::string_view nearest = NearestName(wrong, names);
  return nearest.empty() ? "" : Concat(". Did you mean '", nearest, "'?");
}

void ListTypeNames(const Plan& plan, std::vector<std::string_view>& names) {
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const fb::Type& type = plan.type(i);
    if (!Has(type, fb::TypeFlags::Hidden) && !xlua_rules::IsMachinery(plan, type))
      names.push_back(plan.string(type.full_name()));
  }
}

void PushExplanation(lua_State* L, int index, lua_State* thread, int level) {
  PushTextOfError(L, index);
  if (Environment* environment = Environment::Find(L)) {
    Guard(L, [&] {
      const std::string_view message = ToText(L, -1);
      PushOwnedText(L,
                    Concat(environment->Get<Hints>().ExplainNil(message), EncodingHint(message)));
      return 0;
    });
    lua_concat(L, 2);
  }
  luaL_traceback(L, thread, lua_tostring(L, -1), level);
  lua_remove(L, -2);
}

int ExplainError(lua_State* L) {
  constexpr int kError = 1;
  lua_settop(L, kError);
  PushExplanation(L, kError, L, /*level=*/1);
  return 1;
}

int ListNames(lua_State* L) {
  enum : int { kOwner = 1, kMethodsOnly };
  const bool methods_only = lua_toboolean(L, kMethodsOnly) != 0;
  lua_settop(L, kOwner);
  Environment* environment = Environment::Find(L);
  if (environment == nullptr) return 0;
  if (luaL_callmeta(L, kOwner, kNamesEvent) != 0) return 1;
  return Guard(L, [&] {
    Hints& hints = environment->Get<Hints>();
    std::vector<std::string_view>& names = hints.StartNames();
    if (const TypeView* view = ToTypeView(*environment, L, kOwner)) {
      ListMemberNames(view->type, Scope::kStatic, methods_only, names);
      if (!methods_only && ShowsNestedTypes(environment->dialect->name())) {
        ListNestedTypeNames(view->type, names);
      }
    } else if (const Instance* instance = ToInstance(L, kOwner)) {
      ListMemberNames(instance->view->type, Scope::kInstance, methods_only, names);
    }
    const bool has_events = environment->dialect->name() == DialectName::kXLua;
    for (size_t i = has_events ? names.size() : 0; i-- > 0;) {
      if (const auto event = xlua_rules::EventOfAdder(names[i]); !event.empty())
        names.push_back(event);
    }
    return hints.ReturnNames(L);
  });
}

}  // namespace zmeta::lua
