#include "runtime/binding/wiring.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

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

// A method of the owner's class, and the same method in the owner's definition. They differ only if
// the owner is generic.
struct HostMethod {
  host::Method* closed = nullptr;
  host::Method* declared = nullptr;
};

// Goes through the methods of a member's owner.
class MethodWalk {
 public:
  MethodWalk(Binder& binder, Type& owner)
      : host_(binder.host()),
        klass_(binder.ClassOf(owner)),
        definition_(owner.definition ? binder.ClassOf(*owner.definition) : nullptr) {}

  // Empty after the last, when it must not be called again.
  std::optional<HostMethod> Next() {
    host::Method* closed = host_.NextMethod(klass_, &cursor_);
    host::Method* declared = definition_ ? host_.NextMethod(definition_, &open_cursor_) : closed;
    if (closed == nullptr || declared == nullptr) return std::nullopt;
    return HostMethod{closed, declared};
  }

 private:
  host::Host& host_;
  host::Class* klass_;
  host::Class* definition_;
  void* cursor_ = nullptr;
  void* open_cursor_ = nullptr;
};

// Compares methods of the owner's definition, where `F(T)` and `F(int)` still differ. It trusts
// nothing of the plan, so it serves stripped Players and unconfirmed builds alike.
class MethodMatcher {
 public:
  MethodMatcher(Binder& binder, const Member& member)
      : binder_(binder), member_(member), plan_(member.plan()) {}

  bool Matches(HostMethod method) const {
    const fb::Member& record = *member_.record;
    const host::MethodSummary summary = binder_.host().Summarize(method.declared);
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
  bool Matches(HostMethod method, int position, uint32_t type_ref, bool by_ref) const {
    host::Host& host = binder_.host();
    if (HasClass(plan_, type_ref)) {
      const host::TypeUse use = host.ParameterType(method.declared, position);
      Type& planned = binder_.Resolve(*member_.owner->assembly, type_ref, {});
      return use.by_ref == by_ref && use.klass != nullptr &&
             use.klass == binder_.FindClass(planned);
    }
    if (host::Class* argument = FindTellingArgument(plan_.type_ref(type_ref))) {
      const host::TypeUse use = host.ParameterType(method.closed, position);
      return use.by_ref == by_ref && use.klass == argument &&
             host.ParameterType(method.declared, position).klass != argument;
    }
    const GenericNames names = DeclaredNames(plan_, *member_.owner->record, member_.record);
    return Normalize(host.ParameterTypeName(method.declared, position)) ==
           Normalize(Concat(SpellType(plan_, type_ref, names), by_ref ? "&" : ""));
  }

  // For one of the owner's generic parameters, the class of its argument, provided that no other
  // parameter can give that class. A type that becomes this class only by closing the owner must
  // then be that very parameter. This is not so in a Dictionary<int, int>, nor for the TValue of a
  // Dictionary<int, List<int>>, which might be a List<TKey>. Then the result is null.
  host::Class* FindTellingArgument(const fb::TypeRef& ref) const {
    const TypeList arguments = member_.owner->arguments;
    if (ref.kind() != TypeKind::TypeParameter || ref.index() >= arguments.size()) return nullptr;
    Type& argument = *arguments[ref.index()];
    host::Class* klass = binder_.KnownClass(argument);
    if (arguments.size() == 1) return klass;
    // A stand-in has no arguments, though its class may have some. It has System.Object's record.
    const bool is_simple = argument.arguments.empty() && argument.kind == argument.record->kind();
    const auto has_class = [&](const Type* other) { return binder_.KnownClass(*other) == klass; };
    const bool is_unique = std::count_if(arguments.begin(), arguments.end(), has_class) == 1;
    return is_simple && is_unique ? klass : nullptr;
  }

  Binder& binder_;
  const Member& member_;
  const Plan& plan_;
};

[[noreturn]] void FailAsAbsent(Binder& binder, const Member& member) {
  Fail(NameOf(*member.owner), ".", member.is_method() ? SignatureKeyOf(member) : member.name(), " ",
       binder.ExplainAbsence(member.is(fb::MemberFlags::Stripped)));
}

// The method that the plan's token or ordinal points to. It may be the wrong one.
std::optional<HostMethod> Guess(Binder& binder, const Member& member) {
  const fb::Member& record = *member.record;
  if (member.owner->definition == nullptr &&
      !LoadedAssembly::Of(*member.owner).in_host.is_renumbered) {
    host::Method* guess =
        binder.host().GuessMethod(binder.ClassOf(*member.owner), record.token(), record.ordinal());
    return guess ? std::optional(HostMethod{guess, guess}) : std::nullopt;
  }
  // A token leads only to the definition's method, and not to the closed class's. Once a linker has
  // renumbered the assembly, it leads to neither.
  MethodWalk walk(binder, *member.owner);
  std::optional<HostMethod> method = walk.Next();
  for (uint32_t i = 0; method && i < record.ordinal(); ++i) method = walk.Next();
  return method;
}

host::Method* FindHostMethod(Binder& binder, const Member& member) {
  const std::optional<HostMethod> guess = Guess(binder, member);
  TypeArguments<host::Class*> arguments;
  for (Type* argument : member.arguments) arguments.push_back(binder.ClassOf(*argument));

  const MethodMatcher matcher(binder, member);
  std::string refusal;
  // The host tells a generic method's arity only by refusing to close it, so after a refusal the
  // search goes on with the next method.
  const auto confirm = [&](HostMethod method) -> host::Method* {
    if (!matcher.Matches(method)) return nullptr;
    if (arguments.empty()) return method.closed;
    try {
      return host::CloseMethod(binder.host(), method.closed, arguments);
    } catch (const std::runtime_error& error) {
      refusal = error.what();
      return nullptr;
    }
  };
  if (host::Method* found = guess ? confirm(*guess) : nullptr) return found;
  MethodWalk walk(binder, *member.owner);
  while (const std::optional<HostMethod> method = walk.Next()) {
    if (host::Method* found = confirm(*method)) return found;
  }
  if (!refusal.empty()) Fail(NameOf(member), ": ", refusal);
  FailAsAbsent(binder, member);
}

}  // namespace

host::Method* WireMethod(Binder& binder, const Member& member) {
  if (binder.policy() != nullptr) binder.policy()->RequireMember(member);
  return ConfirmMethod(binder, member);
}

host::Method* ConfirmMethod(Binder& binder, const Member& member) {
  const Statistics::Timer timer(binder.statistics(), Phase::kWiring);
  if (member.is(fb::MemberFlags::Stripped)) FailAsAbsent(binder, member);
  host::Method* method = FindHostMethod(binder, member);
  ++binder.statistics().members_wired;
  binder.NoteUse(member);
  return method;
}

host::FieldSummary WireField(Binder& binder, const Member& member) {
  const Statistics::Timer timer(binder.statistics(), Phase::kWiring);
  if (binder.policy() != nullptr) binder.policy()->RequireMember(member);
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
