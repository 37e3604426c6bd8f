#include "builder/tools/stubs/member_stubs.h"

#include <algorithm>
#include <vector>

#include "builder/tools/declaration.h"
#include "builder/tools/operators.h"
#include "builder/tools/stubs/lua_text.h"

namespace zmeta::tools::stubs {
namespace {

using fb::MemberFlags;

constexpr char kStrippedNote[] = " Stripped from the Player.";

// What ends an annotation's line.
std::string Remark(std::string_view text) {
  const std::string prose = Prose(text);
  return prose.empty() ? "" : " # " + prose;
}

std::string_view TextFor(const Documentation& documentation, std::string_view parameter) {
  const auto found = documentation.parameters.find(parameter);
  return found == documentation.parameters.end() ? std::string_view() : found->second;
}

// Binds each of the method's generic parameters that is still unbound to a name of its own, and
// returns those names.
std::string DeclareGenerics(const FlatMember& method, Bindings& bindings) {
  std::vector<std::string> names;
  bindings.of_method.resize(method.generic_names.of_method.size());
  for (size_t i = 0; i < bindings.of_method.size(); ++i) {
    if (!bindings.of_method[i].given.empty()) continue;
    names.push_back(ToIdentifier(method.generic_names.of_method[i]));
    bindings.of_method[i] = {names.back(), names.back()};
  }
  return Join(names);
}

}  // namespace

void MemberStubs::AddValue(ClassText& owner, const FlatGroup& group, const Bindings& bindings) {
  const FlatMember& member = group.members.front();
  const fb::Member& record = *member.record;
  const Plan& plan = member.plan();
  const bool is_property = group.kind == fb::GroupKind::Property;
  const bool is_write_only = is_property && !group.has_getter;
  const bool is_constant = record.kind() == fb::MemberKind::Constant;
  const bool is_read_only =
      is_constant || (is_property ? !group.has_setter : Has(record, MemberFlags::ReadOnly));
  std::string remark = docs_.Of(member).summary;
  if (is_constant) {
    remark = "= " + SpellConstant(plan, plan.constant(record.detail())) + ' ' + remark;
  } else if (is_write_only) {
    remark += " Write-only.";
  } else if (is_read_only) {
    remark += " Read-only.";
  }
  if (Has(record, MemberFlags::Obsolete)) remark += " Obsolete.";
  if (Has(record, MemberFlags::Stripped)) remark += kStrippedNote;
  std::string type;
  if (is_write_only) {
    const fb::Parameter& value = member.parameters().front();
    type = types_.Taken({&plan, value.type()}, bindings, value.marshal());
  } else if (is_read_only) {
    type = types_.Given({&plan, record.type()}, bindings, record.marshal());
  } else {
    type = types_.Stored({&plan, record.type()}, bindings, record.marshal());
  }
  owner.annotations.push_back("---@field " + FieldKey(group.name) + ' ' + type + Remark(remark));
}

void MemberStubs::AddMethod(ClassText& owner, std::string_view name, const FlatMember& method,
                            const Bindings& bindings) {
  Bindings all = bindings;
  const std::string generics = DeclareGenerics(method, all);
  AddFunction(owner, name, method, types_.Call(method, all), generics,
              !Has(*method.record, MemberFlags::Static));
}

void MemberStubs::AddExtension(ClassText& receiver, std::string_view name, const FlatMember& method,
                               const Bindings& receiver_bindings) {
  const TypeUse type{&method.plan(), method.parameters().front().type()};
  Bindings all;
  all.of_method.resize(method.record->generic_arity());
  const size_t count = std::min(type.arguments().size(), receiver_bindings.of_type.size());
  for (uint32_t i = 0; i < count; ++i) {
    const fb::TypeRef& argument = type.argument(i).ref();
    if (argument.kind() == fb::TypeKind::MethodParameter &&
        argument.index() < all.of_method.size()) {
      all.of_method[argument.index()] = receiver_bindings.of_type[i];
    }
  }
  const std::string generics = DeclareGenerics(method, all);
  AddFunction(receiver, name, method, types_.Call(method, all, /*skipped=*/1), generics,
              /*has_self=*/true);
}

void MemberStubs::AddEvent(ClassText& owner, const FlatMember& adder, const Bindings& bindings) {
  LuaSignature signature = types_.Call(adder, bindings);
  signature.parameters.insert(signature.parameters.begin(), {"operation", R"("+"|"-")"});
  AddFunction(owner, adder.name().substr(adder.name().find('_') + 1), adder, signature, "",
              !Has(*adder.record, MemberFlags::Static));
}

void MemberStubs::AddOperator(ClassText& instance, const FlatMember& method,
                              const Bindings& bindings) {
  const auto parameters = method.parameters();
  for (const Operator& known : kOperators) {
    if (known.method != method.name() || known.annotation.empty() ||
        method.record->generic_arity() > 0)
      continue;
    std::string line = "---@operator " + std::string(known.annotation);
    if (parameters.size() == 2) {
      // The server tries both operands' classes, each with the other operand.
      const TypeUse left{&method.plan(), parameters.front().type()};
      const bool is_left = NamesDefinition(left.kind()) &&
                           left.name() == method.plan().string(method.declarer.type->full_name());
      line += '(' + types_.Taken({left.plan, parameters[is_left ? 1 : 0].type()}, bindings) + ')';
    }
    instance.annotations.push_back(line + ": " +
                                   types_.Given({&method.plan(), method.record->type()}, bindings));
  }
}

void MemberStubs::AddFunction(ClassText& owner, std::string_view name, const FlatMember& method,
                              const LuaSignature& signature, const std::string& generics,
                              bool has_self) {
  const Documentation& documentation = docs_.Of(method);
  const bool is_stripped = Has(*method.record, MemberFlags::Stripped);
  std::string summary = documentation.summary;
  if (has_self && Has(*method.record, MemberFlags::Static)) {
    summary += " An extension from " + method.declarer_name + '.';
  }
  summary = Prose(is_stripped ? summary + kStrippedNote : summary);

  std::string text = summary.empty() ? "" : "--- " + summary + '\n';
  if (is_stripped || Has(*method.record, MemberFlags::Obsolete)) text += "---@deprecated\n";
  if (!generics.empty()) text += "---@generic " + generics + '\n';
  std::vector<std::string> names;
  for (const LuaValue& value : signature.parameters) {
    names.push_back(value.name);
    text += "---@param " + value.name + (value.optional ? "? " : " ") + value.type +
            Remark(TextFor(documentation, value.source)) + '\n';
  }
  for (const LuaValue& value : signature.results) {
    text += "---@return " + value.type + (value.name.empty() ? "" : ' ' + value.name) +
            Remark(value.source.empty() ? std::string_view(documentation.returns)
                                        : TextFor(documentation, value.source)) +
            '\n';
  }
  if (IsIdentifier(name)) {
    text += "function " + owner.variable + (has_self ? ':' : '.') + std::string(name);
  } else {
    if (has_self) names.insert(names.begin(), "self");
    text += owner.variable + '[' + Quote(name) + "] = function";
  }
  owner.functions.push_back(text + '(' + Join(names) + ") end\n");
}

}  // namespace zmeta::tools::stubs
