#include "builder/tools/check/flow/fixes.h"

#include <string_view>
#include <vector>

#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/library.h"
#include "builder/tools/check/syntax/syntax.h"
#include "platform/error.h"
#include "schema/model/interiors.h"

namespace zmeta::check {
namespace {

// Plans have no use for a finalizer, a lambda or an `init` accessor, but each may be fixed.
bool MayBeUnplanned(Context& context, Type& type, std::string_view method) {
  return method == "Finalize" || method.starts_with('<') ||
         (method.starts_with("set_") && FindValue(context.types, type, method.substr(4)));
}

Values ParametersOfFix(Context& context, Member& method) {
  Values values;
  if (!method.is(fb::MemberFlags::Static)) {
    values.items.push_back(FromCSharp(context, method.owner, DialectName::kXLua));
  }
  const Signature& signature =
      context.types.SignatureOf(context.types.WithStandIns(method, kUnknownType));
  for (const Parameter& parameter : signature.parameters) {
    const Passing passing = PassingOf(signature, parameter, DialectName::kXLua);
    if (passing == Passing::kNothing || passing == Passing::kSpread) continue;
    values.items.push_back(FromCSharp(context, parameter.type, DialectName::kXLua));
  }
  Value result;
  if (!method.is_constructor()) ToCSharp(context, signature.result, result, DialectName::kXLua);
  return values;
}

// One function replaces every method of that name which the type itself declares.
void InstallFix(Context& context, Type& type, std::string_view name, const Value& fix) {
  std::vector<std::string_view> others;
  bool exists = false;
  for (uint32_t i = 0; i < type.record->members().count(); ++i) {
    Member& member = context.types.DeclaredMember(type, i);
    if (!member.is_method() || member.is(fb::MemberFlags::Abstract)) continue;
    if (member.name() != name) {
      others.push_back(member.name());
      continue;
    }
    exists = true;
    if (fix.function == nullptr || fix.is_guess || context.place.is_guess) continue;
    fix.function->is_fix = true;
    context.heap.Call(*fix.function, ParametersOfFix(context, member));
  }
  if (!exists && !MayBeUnplanned(context, type, name)) {
    context.Report(Concat(ShownNameOf(type), " declares no method ", Quote(name), " to fix",
                          Suggest(name, others)));
  }
}

}  // namespace

void OpenType(Context& context, const Value& type) {
  context.index.ShowNonPublic();
  const Type* opened = RequireType(context, type);
  if (opened != nullptr && !xlua_rules::MayOpen(*opened)) {
    context.Report(
        Concat(ShownNameOf(*opened), " may not be opened; ", xlua_rules::kHowToAllowOpening));
  }
}

void InstallFixes(Context& context, const Values& arguments) {
  context.index.ShowNonPublic();
  Type* type = RequireType(context, arguments[0]);
  if (type == nullptr) return;
  // Plans do not tell whether the attribute or a rule has made a type openable.
  if (!xlua_rules::MayOpen(*type)) {
    return context.Report(ShownNameOf(*type) + " cannot be fixed; mark it [XLua.Hotfix]");
  }
  if (arguments[1].is(ValueKind::kString)) {
    InstallFix(context, *type, arguments[1].text, arguments[2]);
  } else if (const LuaTable* fixes = arguments[1].table) {
    for (const auto& [name, cell] : fixes->fields) {
      const Value fix = cell.Read();
      if (name != LuaHeap::kAnyKey && fix.function != nullptr)
        InstallFix(context, *type, name, fix);
    }
  }
}

}  // namespace zmeta::check
