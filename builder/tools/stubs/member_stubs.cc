#include "builder/tools/stubs/member_stubs.h"

#include <algorithm>
#include <string>
#include <vector>

#include "builder/tools/declaration.h"
#include "builder/tools/stubs/lua_text.h"
#include "platform/error.h"
#include "schema/model/members.h"
#include "schema/model/operators.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::tools::stubs {
namespace {

using fb::MemberFlags;

constexpr char kStrippedNote[] = " Stripped from the Player.";
constexpr char kNonPublicNote[] = " Not public.";

// What ends an annotation's line.
std::string Remark(std::string_view text) {
  const std::string prose = Prose(text);
  return prose.empty() ? "" : " # " + prose;
}

std::string_view TextFor(const Documentation& documentation, std::string_view parameter) {
  const auto found = documentation.parameters.find(parameter);
  return found == documentation.parameters.end() ? std::string_view() : found->second;
}

// "T, U": the generic arguments that stand for the method's own parameters.
std::string DeclareGenerics(TypeList arguments) {
  std::vector<std::string> names;
  for (const Type* argument : arguments) {
    if (argument->kind == TypeKind::MethodParameter) {
      names.push_back(ToIdentifier(argument->parameter_name));
    }
  }
  return Join(names);
}

}  // namespace

void MemberStubs::AddValue(ClassText& owner, const FlatGroup& group) {
  Member& member = *group.members.front();
  const fb::Member& record = *member.record;
  const Plan& plan = member.plan();

  std::string remark = docs_.Of(member).summary;
  if (member.is_constant()) {
    remark = "= " + SpellConstant(plan, plan.constant(record.detail())) + ' ' + remark;
  } else if (!group.value.reader) {
    remark += " Write-only.";
  } else if (!group.value.writer) {
    remark += " Read-only.";
  }
  if (Has(record, MemberFlags::NonPublic)) {
    remark += kNonPublicNote;
  } else if (group.members.back()->is(MemberFlags::NonPublic)) {
    remark += " Its setter is not public.";
  }
  if (Has(record, MemberFlags::Obsolete)) remark += " Obsolete.";
  if (Has(record, MemberFlags::Stripped)) remark += kStrippedNote;
  const MarshalledType& held = ValueTypeOf(folder_, member);
  const std::string type = !group.value.reader   ? types_.Taken(held)
                           : !group.value.writer ? types_.Given(held)
                                                 : types_.Stored(held);
  owner.annotations.push_back("---@field " + FieldKey(group.name) + ' ' + type + Remark(remark));
}

void MemberStubs::AddMethod(ClassText& owner, std::string_view name, Member& method) {
  Member& closed = folder_.WithStandIns(method);
  AddFunction(owner, name, method, types_.Call(closed), closed.arguments,
              !method.is(MemberFlags::Static));
}

void MemberStubs::AddExtension(ClassText& receiver, const Type& extended, std::string_view name,
                               Member& method) {
  Member* closed = &folder_.WithStandIns(method);
  if (method.is_open()) {
    // In `First<T>(this IEnumerable<T>)`, the method's T becomes the class's.
    std::vector<Type*> arguments(closed->arguments.begin(), closed->arguments.end());
    const TypeList declared = folder_.SignatureOf(*closed).parameters.front().type->arguments;
    for (size_t i = 0; i < declared.size(); ++i) {
      std::ranges::replace(arguments, declared[i], extended.arguments[i]);
    }
    closed = &folder_.Close(method, arguments);
  }
  AddFunction(receiver, name, method, types_.Call(*closed, /*skipped=*/1), closed->arguments,
              /*has_self=*/true);
}

void MemberStubs::AddEvent(ClassText& owner, Member& adder) {
  LuaSignature signature = types_.Call(adder);
  signature.parameters.insert(signature.parameters.begin(), {"operation", R"("+"|"-")"});
  AddFunction(owner, xlua_rules::EventOfAdder(adder.name()), adder, signature, {},
              !adder.is(MemberFlags::Static));
}

void MemberStubs::AddOperator(ClassText& instance, Member& method) {
  for (const Operator& known : kOperators) {
    // The server has no annotation for a comparison.
    if (known.method != method.name() || known.is_comparison || method.is_open()) continue;
    const Signature& signature = folder_.SignatureOf(method);
    std::string line = Concat("---@operator ", std::string_view(known.metamethod).substr(2));
    if (signature.parameters.size() == 2) {
      // The server tries both operands' classes, each with the other operand.
      const bool is_left = signature.parameters.front().type->record == method.owner->record;
      line += '(' + types_.Taken(signature.parameters[is_left ? 1 : 0]) + ')';
    }
    instance.annotations.push_back(line + ": " + types_.Given(signature.result));
  }
}

void MemberStubs::AddFunction(ClassText& owner, std::string_view name, Member& method,
                              const LuaSignature& signature, TypeList generic_arguments,
                              bool has_self) {
  const Documentation& documentation = docs_.Of(method);
  const bool is_stripped = method.is(MemberFlags::Stripped);
  std::string summary = documentation.summary;
  if (has_self && method.is(MemberFlags::Static)) {
    summary += " An extension from " + NameOf(*method.owner) + '.';
  }
  if (method.is(MemberFlags::NonPublic)) summary += kNonPublicNote;
  summary = Prose(is_stripped ? summary + kStrippedNote : summary);

  std::string text = summary.empty() ? "" : "--- " + summary + '\n';
  if (is_stripped || method.is(MemberFlags::Obsolete)) text += "---@deprecated\n";
  const std::string generics = DeclareGenerics(generic_arguments);
  if (!generics.empty()) text += "---@generic " + generics + '\n';
  std::vector<std::string> names;
  for (const TypedName& value : signature.parameters) {
    names.push_back(value.name);
    text += "---@param " + value.name + (value.optional ? "? " : " ") + value.type +
            Remark(TextFor(documentation, value.source)) + '\n';
  }
  for (const TypedName& value : signature.results) {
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
