#include "platform/mapped_file.h"
#include "runtime/binding/relations.h"
#include "tests/fuzz/hostless_binder.h"
#include "tests/fuzz/plan_readers.h"

namespace zmeta::fuzz {
namespace {

std::vector<TypeBinding*> Strings(Binder& binder, size_t count) {
  std::vector<TypeBinding*> strings(count, &binder.CoreType(TypeKind::String));
  return strings;
}

void ReadSlot(Binder& binder, const Slot& slot) {
  NameOf(*slot.type);
  ShortNameOf(*slot.type);
  HasStandardConversion(binder, *slot.type, *slot.type);
  for (const uint32_t name : slot.marshal.members) {
    FindValueType(binder, Unlifted(*slot.type), slot.marshal.plan->string(name));
  }
}

void ReadMember(Binder& binder, MemberBinding* member) {
  SignatureKeyOf(*member);
  if (member->is_open()) {
    member = &binder.Close(*member, Strings(binder, member->record->generic_arity()));
    FindBrokenConstraint(binder, *member);
  }
  NameOf(*member);
  const Signature& signature = binder.SignatureOf(*member);
  ReadSlot(binder, signature.result);
  for (const ParameterSlot& parameter : signature.parameters) {
    ReadSlot(binder, parameter);
    HasStandardConversion(binder, *member->owner, *parameter.type);
    if (parameter.record->default_value() == kAbsent) continue;
    const fb::Constant& constant = member->plan().constant(parameter.record->default_value());
    if (constant.kind() == TypeKind::String) member->plan().bytes(constant);
  }
}

void ReadType(Binder& binder, TypeBinding* type) {
  if (type->is_open()) {
    const auto arguments = Strings(binder, type->plan().generic_parameters(*type->record).size());
    Attempt([&] { CloseChecked(binder, *type, arguments); });
    type = &binder.Close(*type, arguments);
  }
  const Plan& plan = type->plan();
  Attempt([&] { binder.ClassOf(binder.ArrayOf(*type, 0)); });
  Attempt([&] { ReadSlot(binder, SingleSlot(*type)); });
  Attempt([&] { FindAncestors(binder, *type, "System.Collections.Generic.IEnumerable`1"); });
  Attempt([&] {
    for (MemberBinding* member : ConstructorsOf(binder, *type)) ReadMember(binder, member);
    if (type->kind == TypeKind::Delegate) InvokeMethodOf(binder, *type);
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
    AssemblyBinding* assembly = binder.FindAssembly(catalog.assembly_name(i));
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
