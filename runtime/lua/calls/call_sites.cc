#include "runtime/lua/calls/call_sites.h"

#include <algorithm>
#include <optional>

#include "runtime/binding/constants.h"
#include "runtime/lua/vm/expression.h"
#include "schema/model/members.h"

namespace zmeta::lua {
namespace {

struct EnumConstant {
  bool operator==(const EnumConstant&) const = default;

  Type* enumeration;
  uint64_t bits;
};

std::optional<EnumConstant> ConstantNamed(Binder& binder, Type& owner, std::string_view name) {
  Member* constant = FindEnumConstant(binder, owner, name);
  if (constant == nullptr) return std::nullopt;
  return EnumConstant{binder.SignatureOf(*constant).result.type,
                      BitsOf(ConstantOf(binder, *constant->owner, *constant->record))};
}

// Where the field's owner is out of reach, its key must be a type's full name, or else leave one of
// the enums.
std::optional<EnumConstant> ConstantBehind(Environment& environment,
                                           const vm::Expression::Field& field, TypeList enums) {
  Binder& binder = environment.binder;
  if (!field.owner.slot().is_nil()) {
    const TypeView* view = environment.Get<TypeViews>().FindByTable(field.owner.slot());
    return view ? ConstantNamed(binder, view->type, field.name) : std::nullopt;
  }
  if (Type* named = field.owner_name.empty() ? nullptr : binder.FindType(field.owner_name)) {
    if (const auto constant = ConstantNamed(binder, *named, field.name)) return constant;
  }
  std::optional<EnumConstant> found;
  for (Type* type : enums) {
    if (!field.owner_name.empty() && field.owner_name != type->plan().string(type->record->name()))
      continue;
    const std::optional<EnumConstant> constant = ConstantNamed(binder, *type, field.name);
    if (constant && found) return std::nullopt;
    if (constant) found = constant;
  }
  return found;
}

}  // namespace

Wording SiteRanker::WordingOf(const LuaValue& argument, TypeList enums) {
  has_read_site_ = true;
  if (argument.kind == LuaKind::kTable) return {};
  const vm::Expression expression = vm::ExpressionOfArgument(L_, argument.index);
  if (expression.is_number) return {Wording::Kind::kNumber};
  // No constant is a float. Recall would never find one, so each call would add a choice.
  if (argument.kind != LuaKind::kInteger) return {};

  EnumConstant all{nullptr, 0};
  for (const vm::Expression::Field& field : expression.fields) {
    const std::optional<EnumConstant> one = ConstantBehind(environment_, field, enums);
    if (!one || (all.enumeration != nullptr && all.enumeration != one->enumeration)) return {};
    all = {one->enumeration, all.bits | one->bits};
    // Next time, a variable may hold another enum's type table, with the same name for that value.
    is_lasting_ &=
        field.owner.slot().is_nil() || std::none_of(enums.begin(), enums.end(), [&](Type* other) {
          return other != one->enumeration &&
                 ConstantNamed(environment_.binder, *other, field.name) ==
                     EnumConstant{other, one->bits};
        });
  }
  if (all.enumeration == nullptr || all.bits != static_cast<uint64_t>(argument.number)) return {};
  constants_.emplace_back(argument.index, argument.number);
  return {Wording::Kind::kConstant, all.enumeration};
}

Method* CallSites::Recall(lua_State* L, const void* question, Arguments arguments) const {
  const std::optional<vm::Step> step = vm::StepWithArguments(L);
  const auto is_unchanged = [L](const std::pair<int, lua_Integer>& constant) {
    const vm::Slot value = vm::Within(L, constant.first);
    return value.is_integer() && value.integer() == constant.second;
  };
  for (const SiteChoice* choice = by_note_[step ? step->note(vm::Step::Topic::kArguments) : 0];
       choice != nullptr; choice = by_note_[choice->earlier]) {
    if (choice->question == question && choice->first_argument == arguments.first &&
        std::all_of(choice->constants.begin(), choice->constants.end(), is_unchanged)) {
      return choice->method;
    }
  }
  return nullptr;
}

void CallSites::Remember(lua_State* L, const void* question, Arguments arguments,
                         const SiteRanker& ranker, Method& method) {
  const std::optional<vm::Step> step = vm::StepWithArguments(L);
  if (!step || !ranker.is_lasting()) return;
  if (by_note_.size() == by_note_.capacity()) by_note_.reserve(2 * by_note_.size() + 1);
  const auto [entry, is_new] =
      notes_.try_emplace({question, arguments.first, ranker.constants(), &method,
                          step->note(vm::Step::Topic::kArguments)},
                         static_cast<uint32_t>(by_note_.size()));
  if (is_new) by_note_.push_back(&entry->first);
  step->SetNote(L, vm::Step::Topic::kArguments, entry->second);
}

}  // namespace zmeta::lua
