#include "builder/tools/diff/capture.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "schema/model/ranking.h"
#include "schema/model/relations.h"

namespace zmeta::tools::diff {
namespace {

// One of each kind of value that is neither nil nor a C# object.
constexpr auto kPlainValues = std::to_array<LuaValue>({{LuaKind::kBoolean},
                                                       {LuaKind::kInteger, 1},
                                                       {LuaKind::kWholeFloat, 1},
                                                       {LuaKind::kString},
                                                       {LuaKind::kFunction},
                                                       {LuaKind::kTable},
                                                       {LuaKind::kPointer},
                                                       {LuaKind::kCoroutine}});

// Such a rule changes the form of an argument, and even the number of them.
bool ReshapesArguments(const Signature& signature) {
  return std::ranges::any_of(signature.parameters, [](const Parameter& p) {
    return p.rule.kind == fb::MarshalKind::Table || p.is_unpacked();
  });
}

}  // namespace

const Parameter& Form::ParameterAt(size_t position) const {
  const std::span<const Parameter> parameters = method.signature->parameters;
  return parameters[std::min(position, parameters.size() - 1)];
}

Type& Form::TypeAt(size_t position) const {
  const bool is_element = is_gathered && position >= method.signature->fixed_parameters().size();
  return is_element ? *method.signature->gathered().type : *ParameterAt(position).type;
}

bool Form::TakesNilAt(size_t position) const {
  return TakesNil(TypeAt(position)) || ParameterAt(position).is_out();
}

bool Form::IsExactFor(int count) const {
  return !is_gathered && count == method.record->parameter_count();
}

std::vector<Form> FormsOf(const Member& method, int argument_count) {
  const Pairing pairing = PairByCount(*method.signature, argument_count, DialectName::kZLua);
  if (pairing == Pairing::kNone) return {};
  if (pairing == Pairing::kEither) return {{method, false}, {method, true}};
  return {{method, pairing == Pairing::kGathered}};
}

const Member* CaptureTest::Comparable(Member& method) const {
  return UnlessRefused([&]() -> const Member* {
    Member& closed = folder_.WithStandIns(method);
    return ReshapesArguments(folder_.SignatureOf(closed)) ? nullptr : &closed;
  });
}

bool CaptureTest::CouldShareValue(Type& added, Type& existing) const {
  return &added == &existing ||
         !UnlessRefused([&] { return CompareTypes(added, existing) == Overlap::kNone; });
}

bool CaptureTest::IsOpenToAnything(Type& type) const {
  return IsGenericParameter(type.kind) || type.kind == TypeKind::Object ||
         !implicit_sources_.Of(type).empty();
}

bool CaptureTest::TakesPlainValues(Type& type) const {
  // An array also has interfaces that no record lists, so those count too.
  return IsArray(type.kind) || type.kind == TypeKind::Interface ||
         CompareLuaValues(type, type) != Overlap::kNone;
}

bool CaptureTest::CanBeDerivedFrom(const Type& type) {
  return NamesDefinition(type.kind) && !type.is(fb::TypeFlags::Sealed);
}

bool CaptureTest::CouldCapture(Member& added, Member& existing, bool added_is_first) const {
  const Member* closed_added = Comparable(added);
  const Member* closed_existing = Comparable(existing);
  if (closed_added == nullptr || closed_existing == nullptr) return true;
  const bool is_harmless = UnlessRefused([&] {
    const int most =
        std::max(added.record->parameter_count(), existing.record->parameter_count()) + 1;
    for (int count = 0; count <= most; ++count) {
      for (const Form& added_form : FormsOf(*closed_added, count)) {
        for (const Form& existing_form : FormsOf(*closed_existing, count)) {
          if (CouldCapture(added_form, existing_form, count, added_is_first)) return false;
        }
      }
    }
    return true;
  });
  return !is_harmless;
}

bool CaptureTest::CouldCapture(const Form& added, const Form& existing, int count,
                               bool added_is_first) const {
  std::set<Overlap> found;
  for (int position = 0; position < count; ++position)
    found.insert(Compare(added, existing, position));
  if (found.contains(Overlap::kNone)) return false;
  if (found.contains(Overlap::kContested)) return true;
  if (found.contains(Overlap::kExistingWins)) return false;
  // Where the conversions are equal, the overload that needs no defaults and no gathering wins.
  return !existing.IsExactFor(count) || (added_is_first && found.contains(Overlap::kOnlyNil));
}

CaptureTest::Overlap CaptureTest::Compare(const Form& added, const Form& existing,
                                          size_t position) const {
  Type& added_type = added.TypeAt(position);
  Type& existing_type = existing.TypeAt(position);
  const Parameter& added_parameter = added.ParameterAt(position);
  const Parameter& existing_parameter = existing.ParameterAt(position);
  if (&added_type == &existing_type) {
    const bool is_same = added_parameter.record->flags() == existing_parameter.record->flags() &&
                         existing.method.arguments.empty();
    return is_same ? Overlap::kSameType : Overlap::kContested;
  }
  const Overlap overlap = CompareTypes(Unlifted(added_type), Unlifted(existing_type));
  const bool share_nil = added.TakesNilAt(position) && existing.TakesNilAt(position);
  return overlap == Overlap::kNone && share_nil ? Overlap::kOnlyNil : overlap;
}

CaptureTest::Overlap CaptureTest::CompareTypes(Type& added, Type& existing) const {
  if (IsGenericParameter(added.kind) || IsGenericParameter(existing.kind) ||
      existing.kind == TypeKind::Object) {
    return Overlap::kContested;
  }
  if (LeaveNumbersToWording(added, existing)) return Overlap::kContested;
  if (added.kind == TypeKind::Object) return Overlap::kExistingWins;
  if ((IsArray(added.kind) && IsArray(existing.kind)) || Inherits(folder_, added, existing) ||
      ConvertsImplicitly(added, existing)) {
    return Overlap::kContested;
  }
  if (Inherits(folder_, existing, added)) return Overlap::kExistingWins;
  if (const Overlap overlap = CompareLuaValues(added, existing); overlap != Overlap::kNone) {
    return overlap;
  }
  if (ConvertsImplicitly(existing, added)) return Overlap::kExistingWins;

  // Some third type may be both.
  const bool has_interface =
      added.kind == TypeKind::Interface || existing.kind == TypeKind::Interface;
  return has_interface && CanBeDerivedFrom(added) && CanBeDerivedFrom(existing)
             ? Overlap::kContested
             : Overlap::kNone;
}

// Where the wording decides, levels do not, and a variable may become an error.
bool CaptureTest::LeaveNumbersToWording(Type& added, Type& existing) const {
  Ranker ranker(folder_, DialectName::kZLua);
  Contest contest;
  for (Type* type : {&added, &existing}) {
    if (ranker.Rank({LuaKind::kInteger, 1}, {type}) != Level::kNone) contest.Add(type);
  }
  return contest.is_open();
}

CaptureTest::Overlap CaptureTest::CompareLuaValues(Type& added, Type& existing) const {
  Ranker ranker(folder_, DialectName::kZLua);
  Overlap overlap = Overlap::kNone;
  for (const LuaValue& value : kPlainValues) {
    const Level of_added = ranker.RankBuiltIn(value, {&added});
    const Level of_existing = ranker.RankBuiltIn(value, {&existing});
    if (of_added == Level::kNone || of_existing == Level::kNone) continue;
    if (of_added <= of_existing) return Overlap::kContested;
    overlap = Overlap::kExistingWins;
  }
  return overlap;
}

// Whether some value that fits `from` could reach `to` through an operator.
bool CaptureTest::ConvertsImplicitly(Type& from, Type& to) const {
  const std::vector<Type*> sources = implicit_sources_.Of(to);
  return std::ranges::any_of(sources, [&](Type* source) {
    return IsGenericParameter(source->kind) || CompareLuaValues(*source, from) != Overlap::kNone ||
           Inherits(folder_, from, *source) || Inherits(folder_, *source, from);
  });
}

}  // namespace zmeta::tools::diff
