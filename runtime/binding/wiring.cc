#include "runtime/binding/wiring.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "platform/error.h"
#include "runtime/host/reflection.h"

namespace zmeta {
namespace {

// Removes what differs between a plan's spelling and a host's: arities, and which brackets and
// separators of nested types are used.
std::string Normalize(std::string_view spelled) {
  std::string text;
  bool in_arity = false;
  for (const char c : spelled) {
    in_arity = c == '`' || (in_arity && std::isdigit(static_cast<unsigned char>(c)) != 0);
    if (in_arity) continue;
    constexpr std::string_view kFrom = "+/<>";
    constexpr std::string_view kTo = "..[]";
    const size_t replaced = kFrom.find(c);
    text += replaced == std::string_view::npos ? c : kTo[replaced];
  }
  return text;
}

// Whether the host has a class for it: it mentions no pointer and no generic parameter.
bool HasClass(const Plan& plan, uint32_t type_ref, int depth = 0) {
  if (depth > kMaxTypeNesting) plan.file().FailAsInvalid("types are nested too deeply");
  const fb::TypeRef& ref = plan.type_ref(type_ref);
  if (IsArray(ref.kind())) return HasClass(plan, ref.index(), depth + 1);
  const std::span<const uint32_t> arguments = plan.list(ref.arguments());
  return NamesDefinition(ref.kind()) &&
         std::all_of(arguments.begin(), arguments.end(),
                     [&](uint32_t argument) { return HasClass(plan, argument, depth + 1); });
}

// Compares methods of the owner's definition, where `F(T)` and `F(int)` still differ.
class MethodMatcher {
 public:
  MethodMatcher(Binder& binder, const Member& member)
      : binder_(binder), member_(member), plan_(member.plan()) {}

  bool Matches(host::Method* method) const {
    const fb::Member& record = *member_.record;
    const host::MethodSummary summary = binder_.host().Summarize(method);
    if (summary.name != member_.name() || summary.parameter_count != record.parameter_count() ||
        summary.is_static != member_.is(fb::MemberFlags::Static) ||
        (summary.name == ".ctor") != member_.is_constructor() ||
        summary.is_generic != (record.generic_arity() > 0)) {
      return false;
    }
    // If a plan of another build took it for non-virtual, calls would skip its overrides. The
    // opposite is safe, and happens when a linker seals a method.
    if (summary.is_overridable && !member_.is(fb::MemberFlags::Virtual)) return false;
    int position = 0;
    for (const fb::Parameter& parameter : plan_.parameters(record)) {
      if (!Matches(method, position++, parameter.type(),
                   Has(parameter, fb::ParameterFlags::ByRef))) {
        return false;
      }
    }
    return Matches(method, host::Host::kResult, record.type(),
                   member_.is(fb::MemberFlags::ReturnsByRef));
  }

 private:
  bool Matches(host::Method* method, int position, uint32_t type_ref, bool by_ref) const {
    host::Host& host = binder_.host();
    if (HasClass(plan_, type_ref)) {
      const host::TypeUse use = host.ParameterType(method, position);
      Type& planned = binder_.Resolve(*member_.owner->assembly, type_ref, {});
      return use.by_ref == by_ref && use.klass != nullptr &&
             use.klass == binder_.FindClass(planned);
    }
    const GenericNames names = DeclaredNames(plan_, *member_.owner->record, member_.record);
    return Normalize(host.ParameterTypeName(method, position)) ==
           Normalize(Concat(SpellType(plan_, type_ref, names), by_ref ? "&" : ""));
  }

  Binder& binder_;
  const Member& member_;
  const Plan& plan_;
};

[[noreturn]] void FailAsAbsent(Binder& binder, const Member& member) {
  Fail(NameOf(*member.owner), ".", member.is_method() ? SignatureKeyOf(member) : member.name(), " ",
       binder.ExplainAbsence(member.is(fb::MemberFlags::Stripped)));
}

host::Method* FindByGuess(Binder& binder, const Member& member, host::Class* klass) {
  host::Method* guess =
      binder.host().GuessMethod(klass, member.record->token(), member.record->ordinal());
  return guess != nullptr && MethodMatcher(binder, member).Matches(guess) ? guess : nullptr;
}

// The host tells a generic method's arity only by refusing to close it, so after a refusal the
// search goes on with the next method.
host::Method* FindBySearch(Binder& binder, const Member& member, host::Class* klass) {
  host::Host& host = binder.host();
  Type* definition = member.owner->definition;
  std::vector<host::Class*> arguments;
  for (Type* argument : member.arguments) arguments.push_back(binder.ClassOf(*argument));

  const MethodMatcher matcher(binder, member);
  std::string refusal;
  void* cursor = nullptr;
  void* open_cursor = nullptr;
  while (host::Method* method = host.NextMethod(klass, &cursor)) {
    host::Method* declared =
        definition ? host.NextMethod(binder.ClassOf(*definition), &open_cursor) : method;
    if (declared == nullptr || !matcher.Matches(declared)) continue;
    try {
      return arguments.empty() ? method : host::CloseMethod(host, method, arguments);
    } catch (const std::runtime_error& error) {
      refusal = error.what();
    }
  }
  if (!refusal.empty()) Fail(NameOf(member), ": ", refusal);
  FailAsAbsent(binder, member);
}

}  // namespace

host::Method* WireMethod(Binder& binder, const Member& member) {
  const Statistics::Timer timer(binder.statistics(), Phase::kWiring);
  if (member.is(fb::MemberFlags::Stripped)) FailAsAbsent(binder, member);
  host::Class* klass = binder.ClassOf(*member.owner);
  const bool is_plain = member.arguments.empty() && member.owner->arguments.empty();
  host::Method* method = is_plain ? FindByGuess(binder, member, klass) : nullptr;
  if (method == nullptr) method = FindBySearch(binder, member, klass);
  ++binder.statistics().members_wired;
  binder.NoteUse(member);
  return method;
}

host::FieldSummary WireField(Binder& binder, const Member& member) {
  const Statistics::Timer timer(binder.statistics(), Phase::kWiring);
  if (member.is(fb::MemberFlags::Stripped)) FailAsAbsent(binder, member);
  Type& owner = *member.owner;
  const host::FieldSummary field =
      binder.host().FindField(binder.ClassOf(owner), member.name().data());
  if (field.field == nullptr) FailAsAbsent(binder, member);
  Type& planned = binder.ResolveIn(owner, member.record->type());
  if (field.is_static != member.is(fb::MemberFlags::Static) || field.type.by_ref ||
      field.type.klass != (IsPointer(planned.kind) ? nullptr : binder.ClassOf(planned))) {
    FailAsAbsent(binder, member);
  }
  ++binder.statistics().members_wired;
  binder.NoteUse(member);
  return field;
}

}  // namespace zmeta
