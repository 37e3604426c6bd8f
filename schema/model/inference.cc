#include <algorithm>
#include <vector>

#include "schema/model/overloads.h"
#include "schema/model/relations.h"

namespace zmeta {
namespace {

// Matches the types of values against a method's parameter types, as the plan spells them.
class Inference {
 public:
  Inference(Ranker& ranker, const Member& open)
      : ranker_(ranker),
        types_(ranker.types()),
        plan_(open.plan()),
        bounds_(open.record->generic_arity()) {}

  void MatchValue(uint32_t type_ref, const LuaValue& value) {
    const fb::TypeRef& ref = plan_.type_ref(type_ref);
    if (ref.kind() == TypeKind::Vector && value.kind == LuaKind::kTable) {
      ranker_.VisitElements(value, [&](const LuaValue& element) {
        MatchValue(ref.index(), element);
        return true;
      });
    } else if (Type* type = ranker_.TypeOf(value)) {
      MatchType(type_ref, *type, 0);
    }
  }

  // For each generic parameter, the type among those seen for it that all the others convert to.
  // Empty if a parameter has no such type.
  std::vector<Type*> Fix() const {
    std::vector<Type*> arguments;
    for (const Bounds& bounds : bounds_) {
      const auto covers_all = [&](Type* type) {
        return std::all_of(bounds.lower.begin(), bounds.lower.end(), [&](Type* other) {
          return HasStandardConversion(types_, *other, *type);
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
    Type* exact = nullptr;
    std::vector<Type*> lower;
  };

  void MatchType(uint32_t type_ref, Type& type, int depth) {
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
      const Type* ancestor = FindOnlyAncestor(types_, type, plan_.string(ref.name()));
      if (ancestor == nullptr || ancestor->arguments.size() != arguments.size()) return;
      for (size_t i = 0; i < arguments.size(); ++i) {
        MatchType(arguments[i], *ancestor->arguments[i], depth + 1);
      }
    }
  }

  // A List<int> is no List<long>, so a value type inside another type fixes the parameter exactly.
  static void Bound(Bounds& bounds, Type& type, bool is_nested) {
    if (is_nested && IsValueType(type.kind)) {
      bounds.exact = &type;
    } else if (std::find(bounds.lower.begin(), bounds.lower.end(), &type) == bounds.lower.end()) {
      bounds.lower.push_back(&type);
    }
  }

  Ranker& ranker_;
  TypeSystem& types_;
  const Plan& plan_;
  std::vector<Bounds> bounds_;
};

int CountParts(const Type& type) {
  int count = 1;
  for (const Type* argument : type.arguments) count += CountParts(*argument);
  return count;
}

// `type` is what `type_ref` resolved to.
int CountFilledInParts(const Plan& plan, uint32_t type_ref, const Type& type) {
  const fb::TypeRef& ref = plan.type_ref(type_ref);
  if (IsGenericParameter(ref.kind())) return CountParts(type);
  if (IsArray(ref.kind())) return CountFilledInParts(plan, ref.index(), type.element());
  if (!NamesDefinition(ref.kind())) return 0;
  const std::span<const uint32_t> arguments = plan.list(ref.arguments());
  int count = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    count += CountFilledInParts(plan, arguments[i], *type.arguments[i]);
  }
  return count;
}

}  // namespace

Member* Infer(Ranker& ranker, Member& open, std::span<const LuaValue> arguments) {
  const Plan& plan = open.plan();
  std::vector<uint32_t> type_refs;
  for (const fb::Parameter& parameter : plan.parameters(*open.record)) {
    if (TakesArgument(parameter, ranker.dialect())) type_refs.push_back(parameter.type());
  }
  bool is_gathered = open.is(fb::MemberFlags::Variadic) && !type_refs.empty();
  if (is_gathered && arguments.size() == type_refs.size()) {
    const LuaValue& last = arguments.back();
    is_gathered =
        last.kind != LuaKind::kTable && (!last.type || last.type->kind != TypeKind::Vector);
  }
  if (!is_gathered && arguments.size() > type_refs.size()) return nullptr;
  if (is_gathered) type_refs.back() = plan.type_ref(type_refs.back()).index();

  Inference inference(ranker, open);
  for (size_t i = 0; i < arguments.size(); ++i) {
    inference.MatchValue(type_refs[std::min(i, type_refs.size() - 1)], arguments[i]);
  }
  const std::vector<Type*> inferred = inference.Fix();
  if (inferred.empty()) return nullptr;
  Member& closed = ranker.types().Close(open, inferred);
  return FindBrokenConstraint(ranker.types(), closed).empty() ? &closed : nullptr;
}

int CountFilledInParts(const Member& member) {
  int count = 0;
  for (const Parameter& parameter : member.signature->parameters) {
    count += CountFilledInParts(member.plan(), parameter.record->type(), *parameter.type);
  }
  return count;
}

}  // namespace zmeta
