#include "builder/tools/diff/capture.h"

#include <algorithm>
#include <set>

namespace zmeta::tools::diff {
namespace {

using fb::TypeKind;

bool IsVariadic(const FlatMember& method) {
  return Has(*method.record, fb::MemberFlags::Variadic) && !method.parameters().empty();
}

// An `out` at the end may be left out, like an optional parameter.
bool Takes(const FlatMember& method, uint32_t count, bool spread) {
  auto fixed = method.parameters();
  if (spread && !IsVariadic(method)) return false;
  if (spread) fixed = fixed.first(fixed.size() - 1);
  if (count >= fixed.size()) return spread || count == fixed.size();
  return std::all_of(fixed.begin() + count, fixed.end(), [](const fb::Parameter& parameter) {
    return parameter.default_value() != kAbsent || Has(parameter, fb::ParameterFlags::Out);
  });
}

const fb::Parameter& ParameterAt(const FlatMember& method, uint32_t position) {
  return method.parameters()[std::min<size_t>(position, method.parameters().size() - 1)];
}

TypeUse TypeAt(const FlatMember& method, uint32_t position, bool spread) {
  const TypeUse type{&method.plan(), ParameterAt(method, position).type()};
  const bool is_spread = spread && position + 1 >= method.parameters().size();
  return is_spread && type.kind() == TypeKind::Vector ? type.element() : type;
}

TypeUse WithoutNullable(TypeUse type) {
  return type.kind() == TypeKind::Nullable && !type.arguments().empty() ? type.argument(0) : type;
}

bool TakesNil(TypeKind kind) { return kind >= TypeKind::Nullable; }
bool IsArray(TypeKind kind) { return kind == TypeKind::Vector || kind == TypeKind::Array; }

enum class LuaForm { kUserdata, kBoolean, kNumber, kString, kTable, kFunction, kPointer };

// The form that a value of the type has when it is not a userdata.
LuaForm FormOf(TypeUse type) {
  const TypeKind kind = type.kind();
  if (kind == TypeKind::Boolean) return LuaForm::kBoolean;
  if (kind <= TypeKind::Decimal || kind == TypeKind::Enum) return LuaForm::kNumber;
  if (kind == TypeKind::String) return LuaForm::kString;
  if (IsArray(kind)) return LuaForm::kTable;
  if (kind == TypeKind::Delegate) return LuaForm::kFunction;
  if (!NamesDefinition(kind)) return LuaForm::kPointer;
  if (HeldValueOf(type.name()) == HeldValue::kTable) return LuaForm::kTable;
  return HeldValueOf(type.name()) == HeldValue::kFunction ? LuaForm::kFunction : LuaForm::kUserdata;
}

bool ShareForm(TypeUse a, TypeUse b) {
  return FormOf(a) != LuaForm::kUserdata && FormOf(a) == FormOf(b);
}

bool IsBytes(TypeUse type) {
  return type.kind() == TypeKind::Vector && type.element().kind() == TypeKind::Byte;
}

bool SameDefinition(TypeUse a, TypeUse b) {
  return NamesDefinition(a.kind()) && NamesDefinition(b.kind()) && a.name() == b.name();
}

}  // namespace

bool CaptureTest::CouldCapture(const FlatMember& added, const FlatMember& existing,
                               bool added_is_first) const {
  // A rule may change the form of an argument, and even the number of them.
  if (HasRule(added) || HasRule(existing)) return true;
  const size_t most = std::max(added.parameters().size(), existing.parameters().size()) + 1;
  for (uint32_t count = 0; count <= most; ++count) {
    for (const bool spread_added : {false, true}) {
      for (const bool spread_existing : {false, true}) {
        if (!Takes(added, count, spread_added) || !Takes(existing, count, spread_existing))
          continue;
        std::set<Overlap> found;
        for (uint32_t position = 0; position < count; ++position) {
          found.insert(Compare(added, existing, position, spread_added, spread_existing));
        }
        if (found.contains(Overlap::kNone)) continue;
        if (found.contains(Overlap::kContested)) return true;
        if (found.contains(Overlap::kExistingWins)) continue;
        // Between equal conversions, a call that needs no defaults and no spreading is better.
        const bool existing_is_exact = !spread_existing && count == existing.parameters().size();
        if (!existing_is_exact || (added_is_first && found.contains(Overlap::kOnlyNil)))
          return true;
      }
    }
  }
  return false;
}

CaptureTest::Overlap CaptureTest::Compare(const FlatMember& added, const FlatMember& existing,
                                          uint32_t position, bool spread_added,
                                          bool spread_existing) const {
  const TypeUse a = TypeAt(added, position, spread_added);
  const TypeUse e = TypeAt(existing, position, spread_existing);
  const fb::Parameter& added_parameter = ParameterAt(added, position);
  const fb::Parameter& existing_parameter = ParameterAt(existing, position);
  if (added.Spell(a.index) == existing.Spell(e.index)) {
    const bool is_same = added_parameter.flags() == existing_parameter.flags() &&
                         existing.record->generic_arity() == 0;
    return is_same ? Overlap::kSameType : Overlap::kContested;
  }
  const Overlap overlap = CompareTypes(WithoutNullable(a), WithoutNullable(e));
  const bool share_nil = (TakesNil(a.kind()) || Has(added_parameter, fb::ParameterFlags::Out)) &&
                         (TakesNil(e.kind()) || Has(existing_parameter, fb::ParameterFlags::Out));
  return overlap == Overlap::kNone && share_nil ? Overlap::kOnlyNil : overlap;
}

CaptureTest::Overlap CaptureTest::CompareTypes(TypeUse added, TypeUse existing) const {
  if (added.kind() >= TypeKind::TypeParameter || existing.kind() >= TypeKind::TypeParameter ||
      existing.kind() == TypeKind::Object) {
    return Overlap::kContested;
  }
  if (added.kind() == TypeKind::Object) return Overlap::kExistingWins;
  if (ShareForm(added, existing) || SameDefinition(added, existing) || Inherits(added, existing) ||
      ConvertsImplicitly(added, existing) ||
      (added.kind() == TypeKind::String && IsBytes(existing))) {
    return Overlap::kContested;
  }
  if (Inherits(existing, added)) {
    return Overlap::kExistingWins;
  }
  if (ConvertsImplicitly(existing, added) ||
      (existing.kind() == TypeKind::String && IsBytes(added))) {
    return Overlap::kExistingWins;
  }
  // Some third type may be both.
  const bool has_interface =
      added.kind() == TypeKind::Interface || existing.kind() == TypeKind::Interface;
  return has_interface && IsOpenToDerivation(added) && IsOpenToDerivation(existing)
             ? Overlap::kContested
             : Overlap::kNone;
}

bool CaptureTest::ConvertsImplicitly(TypeUse from, TypeUse to) const {
  const auto sources = conversions_.ImplicitSources(to);
  return std::any_of(sources.begin(), sources.end(), [&](TypeUse source) {
    return ShareForm(source, from) || SameDefinition(source, from) || Inherits(from, source) ||
           Inherits(source, from);
  });
}

bool CaptureTest::Inherits(TypeUse type, TypeUse base) const {
  if (!NamesDefinition(base.kind())) return false;
  if (IsArray(type.kind())) {
    return base.kind() == TypeKind::Interface || base.name() == "System.Array";
  }
  if (!NamesDefinition(type.kind())) return false;
  const Definition definition = folder_.Resolve(*type.plan, type.index);
  for (const uint32_t list : {definition.type->lineage(), definition.type->interfaces()}) {
    for (const uint32_t ref : definition.plan->list(list)) {
      if (SameDefinition({definition.plan, ref}, base)) return true;
    }
  }
  return false;
}

bool CaptureTest::IsOpenToDerivation(TypeUse type) const {
  return NamesDefinition(type.kind()) &&
         !Has(*folder_.Resolve(*type.plan, type.index).type, fb::TypeFlags::Sealed);
}

bool CaptureTest::HasRule(const FlatMember& method) const {
  const auto parameters = method.parameters();
  return std::any_of(parameters.begin(), parameters.end(), [&](const fb::Parameter& parameter) {
    const fb::MarshalKind kind =
        conversions_.MarshallingOf({&method.plan(), parameter.type()}, parameter.marshal()).kind;
    return kind == fb::MarshalKind::Table || kind == fb::MarshalKind::UnpackedValues;
  });
}

}  // namespace zmeta::tools::diff
