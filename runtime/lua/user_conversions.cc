#include "runtime/lua/user_conversions.h"

#include <algorithm>

#include "runtime/binding/relations.h"
#include "runtime/lua/ranking.h"

namespace zmeta::lua {
namespace {

TypeBinding& OperandOf(const MemberBinding& conversion) {
  return *conversion.signature->parameters.front().type;
}

// Those operators of the given types whose result is fit for `target`.
std::vector<MemberBinding*> OperatorsTo(Binder& binder, TypeBinding& target, TypeBinding* source,
                                        std::string_view name) {
  std::vector<MemberBinding*> operators;
  for (TypeBinding* owner : {&Unlifted(target), source}) {
    if (owner == nullptr) continue;
    for (MemberBinding* member : FindMethods(binder, *owner, Scope::kStatic, name)) {
      if (member->is_open() || member->record->parameter_count() != 1) continue;
      if (HasStandardConversion(binder, *binder.SignatureOf(*member).result.type, target)) {
        operators.push_back(member);
      }
    }
  }
  return operators;
}

MemberBinding* Search(Environment& environment, lua_State* L, int index, TypeBinding& target) {
  if (target.kind == TypeKind::Object || target.kind == TypeKind::Interface) return nullptr;
  const Instance* instance = ToInstance(L, index, environment);
  TypeBinding* source = instance ? &BestTypeOf(*instance) : nullptr;
  const TypeKind literal = KindOfLiteral(L, index);
  const bool is_float_to_decimal =
      literal == TypeKind::Double && Unlifted(target).kind == TypeKind::Decimal;

  MemberBinding* best = nullptr;
  Level best_level = Level::kNone;
  for (MemberBinding* candidate :
       OperatorsTo(environment.binder, target, source,
                   is_float_to_decimal ? "op_Explicit" : "op_Implicit")) {
    const Level level =
        RankBuiltIn(environment, L, index, candidate->signature->parameters.front());
    if (level >= Level::kLastResort || level > best_level) continue;
    if (level == best_level) {
      const int order =
          CompareTargets(environment, L, index, OperandOf(*candidate), OperandOf(*best));
      // Of two with one operand, C# takes the result that is nearest to the target.
      const bool is_nearer = HasStandardConversion(
          environment.binder, *best->signature->result.type, *candidate->signature->result.type);
      if (order > 0 || (order == 0 && !is_nearer)) continue;
    }
    best = candidate;
    best_level = level;
  }
  return best;
}

}  // namespace

MemberBinding* FindUserConversion(Environment& environment, lua_State* L, int index,
                                  TypeBinding& target) {
  const Shape shape = ShapeOf(environment, L, index);
  if (!shape.is_known()) return Search(environment, L, index, target);
  auto& known = environment.user_conversions;
  if (const auto found = known.find({&target, shape}); found != known.end()) return found->second;
  MemberBinding* conversion = Search(environment, L, index, target);
  known[{&target, shape}] = conversion;
  return conversion;
}

bool HasUserConversion(Binder& binder, TypeBinding& from, TypeBinding& to) {
  TypeBinding& source = to.kind == TypeKind::Nullable ? Unlifted(from) : from;
  const std::vector<MemberBinding*> operators = OperatorsTo(binder, to, &source, "op_Implicit");
  return std::any_of(operators.begin(), operators.end(), [&](MemberBinding* candidate) {
    return HasStandardConversion(binder, source, OperandOf(*candidate));
  });
}

}  // namespace zmeta::lua
