#include "runtime/lua/hints.h"

#include "runtime/lua/type_table.h"
#include "schema/suggestion.h"

namespace zmeta::lua {
namespace {

constexpr int kSubject = 1;
// Of ListNames: if true, a type or an object lists only its methods.
constexpr int kMethodsOnly = 2;

// Under its address, the registry keeps the environment.
constexpr char kEnvironmentKey = 0;

void CollectMemberNames(Facade& facade, Scope scope, bool methods_only = false) {
  std::vector<std::string_view>& names = facade.environment.name_buffer;
  const Plan& plan = facade.type.plan();
  names.clear();
  plan.ForEachGroup(*facade.type.record, scope, [&](const fb::Group& group) {
    if (!methods_only || group.kind() == fb::GroupKind::Methods)
      names.push_back(plan.string(group.name()));
  });
  if (scope == Scope::kInstance && IsArray(facade.type.kind))
    names.insert(names.end(), {"get", "set"});
}

// The xLua dialect reaches these through their outer type.
void AddNestedTypeNames(Facade& facade) {
  const Plan& plan = facade.type.plan();
  const std::string prefix = Concat(facade.type.definition_name(), "+");
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const std::string_view name = plan.string(plan.type(i).full_name());
    if (name.starts_with(prefix) && !Has(plan.type(i), fb::TypeFlags::Hidden)) {
      facade.environment.name_buffer.push_back(name.substr(prefix.size()));
    }
  }
}

// Lua names the culprit, as in "attempt to call a nil value (method 'Bye')".
std::string ExplainNil(const LastMiss& miss, std::string_view message) {
  if (miss.facade == nullptr || !message.ends_with(Concat(" '", miss.name(), "')")) ||
      message.find("a nil value (") == std::string_view::npos) {
    return {};
  }
  return Concat("\n", NameOf(miss.facade->type), " has no ",
                miss.scope == Scope::kStatic ? "static " : "", "member '", miss.name(), "'",
                SuggestMember(*miss.facade, miss.scope, miss.name()));
}

}  // namespace

void InstallHints(Environment& environment, lua_State* L) {
  lua_pushlightuserdata(L, &environment);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &kEnvironmentKey);
}

Environment* FindEnvironment(lua_State* L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &kEnvironmentKey);
  auto* environment = static_cast<Environment*>(lua_touserdata(L, -1));
  lua_pop(L, 1);
  return environment;
}

std::string SuggestMember(Facade& facade, Scope scope, std::string_view wrong) {
  const bool is_static = scope == Scope::kStatic;
  if (facade.type.plan().FindGroup(
          *facade.type.record, is_static ? Scope::kInstance : Scope::kStatic, wrong) != nullptr) {
    return is_static ? ". It belongs to an instance" : ". It is static, and belongs to the type";
  }
  CollectMemberNames(facade, scope);
  const std::string_view nearest = NearestName(wrong, facade.environment.name_buffer);
  return nearest.empty() ? "" : Concat(". Did you mean '", nearest, "'?");
}

int ReturnNames(Environment& environment, lua_State* L) {
  lua_newtable(L);
  // By position, since a finalizer may refill the buffer.
  for (size_t i = 0; i < environment.name_buffer.size(); ++i) {
    PushView(L, environment.name_buffer[i]);
    lua_rawseti(L, -2, static_cast<lua_Integer>(i) + 1);
  }
  return 1;
}

void CollectTypeNames(Environment& environment, const Plan& plan) {
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const fb::Type& type = plan.type(i);
    if (!Has(type, fb::TypeFlags::Hidden))
      environment.name_buffer.push_back(plan.string(type.full_name()));
  }
}

int ExplainError(lua_State* L) {
  luaL_tolstring(L, kSubject, nullptr);
  if (const Environment* environment = FindEnvironment(L)) {
    Guard(L, [&] {
      PushText(L, ExplainNil(environment->last_miss, ToView(L, -1)));
      return 0;
    });
    lua_concat(L, 2);
  }
  luaL_traceback(L, L, lua_tostring(L, -1), 1);
  return 1;
}

int ListNames(lua_State* L) {
  const bool methods_only = lua_toboolean(L, kMethodsOnly) != 0;
  lua_settop(L, kSubject);
  Environment* environment = FindEnvironment(L);
  if (environment == nullptr) return 0;
  if (luaL_callmeta(L, kSubject, kNamesEvent) != 0) return 1;
  return Guard(L, [&] {
    environment->name_buffer.clear();
    if (Facade* facade = ToFacade(*environment, L, kSubject)) {
      CollectMemberNames(*facade, Scope::kStatic, methods_only);
      if (environment->dialect != nullptr && !methods_only) AddNestedTypeNames(*facade);
    } else if (const Instance* instance = ToInstance(L, kSubject, *environment)) {
      CollectMemberNames(*instance->view, Scope::kInstance, methods_only);
    }
    return ReturnNames(*environment, L);
  });
}

}  // namespace zmeta::lua
