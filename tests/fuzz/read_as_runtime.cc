#include "platform/mapped_file.h"
#include "schema/model/extensions.h"
#include "schema/model/members.h"
#include "schema/model/operators.h"
#include "schema/model/ranking.h"
#include "schema/model/relations.h"
#include "schema/model/xlua_rules.h"
#include "tests/fuzz/hostless_binder.h"
#include "tests/fuzz/plan_readers.h"

namespace zmeta::fuzz {
namespace {

std::vector<Type*> Strings(Binder& binder, size_t count) {
  std::vector<Type*> strings(count, &binder.CoreType(TypeKind::String));
  return strings;
}

void ReadTarget(Binder& binder, const MarshalledType& target) {
  NameOf(*target.type);
  ShortNameOf(*target.type);
  HasStandardConversion(binder, *target.type, *target.type);
  for (size_t i = 0; i < target.rule.part_count(); ++i) {
    const auto part = FindValue(binder, Unlifted(*target.type), target.rule.part(i).name);
    if (part) ValueTypeOf(binder, part->any());
  }
  // The ranking rules read the type's operators, constructors and interfaces.
  Ranker ranker(binder, DialectName::kXLua);
  for (const LuaKind kind : {LuaKind::kInteger, LuaKind::kString, LuaKind::kTable}) {
    ranker.Rank({kind}, target);
  }
}

void ReadMember(Binder& binder, Member* member) {
  FindBySignatureKey(binder, *member->owner, Scope::kInstance, SignatureKeyOf(*member));
  if (member->is_open()) {
    member = &binder.Close(*member, Strings(binder, member->record->generic_arity()));
    FindBrokenConstraint(binder, *member);
  }
  NameOf(*member);
  const Signature& signature = binder.SignatureOf(*member);
  ReadTarget(binder, signature.result);
  for (const Parameter& parameter : signature.parameters) {
    ReadTarget(binder, parameter);
    HasStandardConversion(binder, *member->owner, *parameter.type);
    if (parameter.record->default_value() == kAbsent) continue;
    const fb::Constant& constant = member->plan().constant(parameter.record->default_value());
    if (constant.kind() == TypeKind::String) member->plan().bytes(constant);
  }
}

void ReadType(Binder& binder, Type* type) {
  if (type->is_open()) {
    const auto arguments = Strings(binder, type->plan().generic_parameters(*type->record).size());
    Attempt([&] { CloseChecked(binder, *type, arguments); });
    type = &binder.Close(*type, arguments);
  }
  const Plan& plan = type->plan();
  Attempt([&] { binder.ClassOf(binder.ArrayOf(*type, 0)); });
  Attempt([&] { ReadTarget(binder, AsOneValue(*type)); });
  Attempt([&] { FindAncestors(binder, *type, "System.Collections.Generic.IEnumerable`1"); });
  Attempt([&] {
    for (Member* member : ConstructorsOf(binder, *type)) ReadMember(binder, member);
    if (type->kind == TypeKind::Delegate) InvokeOf(binder, *type);
  });
  Attempt([&] {
    xlua_rules::IsBlacklisted(*type, "Move");
    FindExtensions(binder, TypeList(), *type, "Move", DialectName::kZLua);
    for (size_t i = 0; i < kOperators.size(); ++i) FindOperator(binder, *type, i);
    for (const bool is_write : {false, true}) xlua_rules::FindIndexers(binder, *type, is_write);
  });
  for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
    plan.ForEachGroup(*type->record, scope, [&](const fb::Group& group) {
      Attempt([&] {
        FindMethods(binder, *type, scope, plan.string(group.name()));
        for (const uint32_t ref : plan.candidates(group)) {
          if (ref != kAbsent) ReadMember(binder, &binder.MemberOf(*type, ref));
        }
      });
    });
    FindBySignatureKey(binder, *type, scope, "Move(System.Int32)~System.Void");
  }
}

}  // namespace

void ReadAsRuntime(const std::filesystem::path& pack) {
  HeldBytes bytes(std::make_unique<MappedFile>(pack));
  bytes.MakeOwnCopy();  // AddressSanitizer sees no bounds inside a mapped file.
  HostlessBinder state(PlanSource::OfPack(pack.string(), std::move(bytes)));
  Binder& binder = state.binder;
  const Catalog& catalog = state.plans.catalog();
  Attempt([&] { binder.MarkedExtensionClasses(); });
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
    Assembly* assembly = binder.FindAssembly(catalog.assembly_name(i));
    if (assembly == nullptr) continue;
    const Plan& plan = assembly->plan();
    for (uint32_t index = 0; index < plan.type_count(); ++index) {
      Attempt([&] {
        catalog.FindAssemblyOfNamespace(plan.string(plan.type(index).name_space()),
                                        [](uint32_t) { return false; });
        binder.FindType(plan.string(plan.type(index).full_name()));
        ReadType(binder, &binder.EnsureBinding(*assembly, index));
      });
    }
  }
}

}  // namespace zmeta::fuzz
