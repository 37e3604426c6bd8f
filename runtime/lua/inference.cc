#include "runtime/lua/inference.h"

#include <algorithm>

#include "runtime/binding/relations.h"
#include "runtime/lua/ranking.h"

namespace zmeta::lua {
namespace {

// Matches the types of values against a method's parameter types, as the plan spells them.
class Inference {
 public:
  Inference(Environment& environment, lua_State* L, const MemberBinding& open)
      : environment_(environment),
        L_(L),
        plan_(open.plan()),
        bounds_(open.record->generic_arity()) {}

  void MatchValue(uint32_t type_ref, int index) {
    const fb::TypeRef& ref = plan_.type_ref(type_ref);
    if (ref.kind() == TypeKind::Vector && lua_istable(L_, index)) {
      ReserveStack(L_, 1);
      for (lua_Integer i = 1; lua_rawgeti(L_, index, i) != LUA_TNIL; ++i, lua_pop(L_, 1)) {
        MatchValue(ref.index(), lua_gettop(L_));
      }
      lua_pop(L_, 1);
    } else if (TypeBinding* type = TypeOfValue(environment_, L_, index)) {
      MatchType(type_ref, *type, 0);
    }
  }

  // Empty unless each parameter has a bound that all its others convert to.
  std::vector<TypeBinding*> Fix() const {
    std::vector<TypeBinding*> arguments;
    for (const Bounds& bounds : bounds_) {
      const auto covers_all = [&](TypeBinding* type) {
        return std::all_of(bounds.lower.begin(), bounds.lower.end(), [&](TypeBinding* other) {
          return HasStandardConversion(environment_.binder, *other, *type);
        });
      };
      const auto best = std::find_if(bounds.lower.begin(), bounds.lower.end(), covers_all);
      if (bounds.exact == nullptr && best == bounds.lower.end()) return {};
      arguments.push_back(bounds.exact ? bounds.exact : *best);
    }
    return arguments;
  }

 private:
  struct Bounds {
    TypeBinding* exact = nullptr;
    std::vector<TypeBinding*> lower;
  };

  void MatchType(uint32_t type_ref, TypeBinding& type, int depth) {
    if (depth > kMaxTypeNesting) return;
    const fb::TypeRef& ref = plan_.type_ref(type_ref);
    const std::span<const uint32_t> arguments = plan_.list(ref.arguments());
    if (ref.kind() == TypeKind::MethodParameter && ref.index() < bounds_.size()) {
      Bound(bounds_[ref.index()], type, /*is_nested=*/depth > 0);
    } else if (IsArray(ref.kind())) {
      if (type.kind == ref.kind()) MatchType(ref.index(), type.element(), depth + 1);
    } else if (ref.kind() == TypeKind::Nullable && !arguments.empty()) {
      MatchType(arguments.front(), Unlifted(type), depth + 1);
    } else if (!arguments.empty()) {
      const auto ancestors = FindAncestors(environment_.binder, type, plan_.string(ref.name()));
      if (ancestors.size() != 1 || ancestors[0]->arguments.size() != arguments.size()) return;
      for (size_t i = 0; i < arguments.size(); ++i) {
        MatchType(arguments[i], *ancestors[0]->arguments[i], depth + 1);
      }
    }
  }

  // Within another type only references vary, so a value type there settles the matter.
  static void Bound(Bounds& bounds, TypeBinding& type, bool is_nested) {
    if (is_nested && IsValueType(type.kind)) {
      bounds.exact = &type;
    } else if (std::find(bounds.lower.begin(), bounds.lower.end(), &type) == bounds.lower.end()) {
      bounds.lower.push_back(&type);
    }
  }

  Environment& environment_;
  lua_State* L_;
  const Plan& plan_;
  std::vector<Bounds> bounds_;
};

int CountParts(const TypeBinding& type) {
  int count = 1;
  for (const TypeBinding* argument : type.arguments) count += CountParts(*argument);
  return count;
}

// `type` is what `type_ref` resolved to.
int CountOpenParts(const Plan& plan, uint32_t type_ref, const TypeBinding& type) {
  const fb::TypeRef& ref = plan.type_ref(type_ref);
  if (ref.kind() >= TypeKind::TypeParameter) return CountParts(type);
  if (IsArray(ref.kind())) return CountOpenParts(plan, ref.index(), type.element());
  if (!NamesDefinition(ref.kind())) return 0;
  const std::span<const uint32_t> arguments = plan.list(ref.arguments());
  int count = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    count += CountOpenParts(plan, arguments[i], *type.arguments[i]);
  }
  return count;
}

}  // namespace

MemberBinding* Infer(Environment& environment, lua_State* L, MemberBinding& open,
                     Arguments arguments) {
  const Plan& plan = open.plan();
  std::vector<fb::Parameter> parameters;
  for (const fb::Parameter& parameter : plan.parameters(*open.record)) {
    if (environment.binder.TakesArgument(parameter)) parameters.push_back(parameter);
  }
  const int declared = static_cast<int>(parameters.size());
  bool is_spread = open.is(fb::MemberFlags::Variadic) && declared > 0;
  if (is_spread && arguments.count == declared) {
    const int last = arguments.end() - 1;
    const TypeBinding* type = TypeOfValue(environment, L, last);
    is_spread = !lua_istable(L, last) && (type == nullptr || type->kind != TypeKind::Vector);
  }
  if (!is_spread && arguments.count > declared) return nullptr;

  Inference inference(environment, L, open);
  for (int i = 0; i < arguments.count; ++i) {
    const bool is_element = is_spread && i >= declared - 1;
    inference.MatchValue(
        is_element ? plan.type_ref(parameters.back().type()).index() : parameters[i].type(),
        arguments.first + i);
  }
  const std::vector<TypeBinding*> types = inference.Fix();
  if (types.empty()) return nullptr;
  MemberBinding& closed = environment.binder.Close(open, types);
  return FindBrokenConstraint(environment.binder, closed).empty() ? &closed : nullptr;
}

int CountOpenParts(const MemberBinding& member) {
  int count = 0;
  for (const ParameterSlot& slot : member.signature->parameters) {
    count += CountOpenParts(member.plan(), slot.record->type(), *slot.type);
  }
  return count;
}

}  // namespace zmeta::lua
