#include "builder/tools/conversions.h"

#include <string>

namespace zmeta::tools {

HeldValue HeldValueOf(std::string_view full_name) {
  if (full_name == "ZLua.LuaTable" || full_name == "XLua.LuaTable") return HeldValue::kTable;
  const bool is_function = full_name == "ZLua.LuaFunction" || full_name == "XLua.LuaFunction";
  return is_function ? HeldValue::kFunction : HeldValue::kNone;
}

Conversions::Conversions(PlanFolder& folder) : folder_(folder) {
  for (const std::string& file_name : folder.FileNames()) {
    const Plan& plan = folder.OpenFile(file_name);
    for (uint32_t i = 0; i < plan.type_count(); ++i) AddOperators(plan, plan.type(i));
  }
}

void Conversions::AddOperators(const Plan& plan, const fb::Type& type) {
  if (!plan.generic_parameters(type).empty()) return;
  for (uint32_t position = 0; position < type.members().count(); ++position) {
    const fb::Member& member = plan.member(plan.member_index(type, position));
    if (!Has(member, fb::MemberFlags::Operator) || member.parameter_count() != 1 ||
        plan.string(member.name()) != "op_Implicit") {
      continue;
    }
    const TypeUse target{&plan, member.type()};
    if (NamesDefinition(target.kind()) && target.arguments().empty()) {
      sources_by_target_[target.name()].push_back({&plan, plan.parameters(member).front().type()});
    }
  }
}

Marshalling Conversions::MarshallingOf(TypeUse type, uint32_t marshal) const {
  const Plan* plan = type.plan;
  uint32_t index = marshal == 0 ? kAbsent : marshal - 1;
  if (index == kAbsent && NamesDefinition(type.kind())) {
    const Definition definition = folder_.Resolve(*plan, type.index);
    plan = definition.plan;
    index = definition.type->marshal();
  }
  if (index == kAbsent) return {};
  const fb::MarshalRule& rule = plan->marshal_rule(index);
  Marshalling marshalling{rule.kind(), {}};
  for (const uint32_t name : plan->list(rule.members())) {
    marshalling.members.push_back(plan->string(name));
  }
  return marshalling;
}

std::span<const TypeUse> Conversions::ImplicitSources(TypeUse target) const {
  if (!NamesDefinition(target.kind())) return {};
  const auto found = sources_by_target_.find(target.name());
  if (found == sources_by_target_.end()) return {};
  return found->second;
}

}  // namespace zmeta::tools
