#include "runtime/binding/policy.h"

#include <algorithm>

#include "platform/error.h"
#include "platform/glob.h"
#include "runtime/binding/binder.h"
#include "schema/model/members.h"

namespace zmeta {
namespace {

// The class library and zmeta's own classes have too many ways out to list. So in these assemblies
// a host can allow only enums, delegates, and what the next two lists have.
constexpr std::string_view kGuardedAssemblies =
    "mscorlib\nnetstandard\nSystem\nSystem.*\nMono.*\nMicrosoft.*\nZLua\nZMeta.*";

// These two lack the "System." that each name starts with.
constexpr std::string_view kHarmlessTypes =
    "Object\nValueType\nBoolean\nChar\nByte\nSByte\nInt[136][624]\nUInt[136][624]\nSingle\nDouble\n"
    "Decimal\nString\nArray\nNullable`1\nMath\nMathF\nRandom\nDateTime\nTimeSpan\nGuid\nVersion\n"
    "Tuple*\nValueTuple*\nException\nEventArgs\nIDisposable\nIComparable*\nIEquatable`1\n"
    "Text.StringBuilder\nLinq.Enumerable\nCollections.I*\nCollections.Generic.*\n"
    "Collections.ObjectModel.*\nCollections.ArrayList\nCollections.Hashtable\n"
    "Collections.DictionaryEntry\nRuntime.CompilerServices.I*Completion\n"
    "Runtime.CompilerServices.ValueTaskAwaiter*";
constexpr std::string_view kHarmlessMembers =
    "Delegate.Combine\nDelegate.Remove\nDelegate.op_*\nMulticastDelegate.op_*\nType.op_*\n"
    "Enum.HasFlag\nEnum.ToString\nThreading.Tasks.ValueTask*.GetAwaiter";

// Reflection, threads, memory that is never freed, and what a bad argument makes crash on IL2CPP.
constexpr std::string_view kHarmfulNames =
    "GetType\nCreateInstance\nGetObjectData\nOnDeserialization\nIntern\nSort\nSetValue\nDivRem";

// Each Lua state's types take memory that the host never frees.
constexpr uint32_t kMostSandboxedTypes = 8192;

[[gnu::cold]] bool MatchesAnyLine(std::string_view patterns, std::string_view name) {
  while (!patterns.empty()) {
    const std::string_view line = patterns.substr(0, patterns.find('\n'));
    if (MatchesGlob(line, name)) return true;
    patterns.remove_prefix(std::min(line.size() + 1, patterns.size()));
  }
  return false;
}

[[gnu::cold]] bool CoversName(std::string_view patterns, const Type& type,
                              std::string_view member) {
  const std::string_view name = type.definition_name();
  for (size_t end = name.size(); end != 0 && end != std::string_view::npos;
       end = name.rfind('+', end - 1)) {
    if (MatchesAnyLine(patterns, name.substr(0, end))) return true;
  }
  // An accessor also goes by the name of its property or event.
  if (MatchesAnyLine("[gs]et_*\nadd_*\nremove_*", member) &&
      MatchesAnyLine(patterns, Concat(name, ".", member.substr(member.find('_') + 1)))) {
    return true;
  }
  return MatchesAnyLine(patterns, type.assembly->name()) ||
         (!member.empty() && MatchesAnyLine(patterns, Concat(name, ".", member)));
}

[[gnu::cold]] bool IsBeyondAnySandbox(const Type& type, std::string_view member) {
  if (type.is(fb::TypeFlags::Internal)) return true;
  if (type.kind == TypeKind::Delegate) return !member.empty() && member != "Invoke";
  if (type.kind == TypeKind::Enum || !MatchesAnyLine(kGuardedAssemblies, type.assembly->name())) {
    return false;
  }
  constexpr std::string_view kPrefix = "System.";
  std::string_view name = type.definition_name();
  if (!name.starts_with(kPrefix) || MatchesAnyLine(kHarmfulNames, member)) return true;
  name.remove_prefix(kPrefix.size());
  return !MatchesAnyLine(kHarmlessTypes, name) &&
         !MatchesAnyLine(kHarmlessMembers, Concat(name, ".", member));
}

[[noreturn, gnu::cold]] void FailAsForbidden(const Type& type, std::string_view member) {
  Fail(IsBeyondAnySandbox(type, member) ? "no sandbox can allow " : "the sandbox does not allow ",
       member.empty() ? NameOf(type) : Concat(type.definition_name(), ".", member));
}

}  // namespace

[[gnu::cold]] void Policy::SetPatterns(std::string_view allowed, std::string_view denied) {
  allowed_ = allowed;
  denied_ = denied;
  // A list may come from a file, and a stray character would make a denial match nothing.
  for (std::string* patterns : {&allowed_, &denied_}) {
    if (patterns->starts_with("\xEF\xBB\xBF")) patterns->erase(0, 3);
    for (char& c : *patterns) c = c == '\r' || c == ' ' || c == '\t' ? '\n' : c;
  }
}

[[gnu::cold]] bool Policy::Allows(const Type& type, std::string_view member) const {
  return CoversName(allowed_, type, member) && !CoversName(denied_, type, member) &&
         !IsBeyondAnySandbox(type, member);
}

[[gnu::cold]] bool Policy::MayName(const Type& type) const {
  for (const Type* argument : type.arguments) {
    if (!MayName(*argument)) return false;
  }
  if (IsAddress(type.kind)) return false;
  // These stand for Lua's own values, so a script needs them as type arguments.
  if (IsArray(type.kind) || IsPrimitive(type.kind) || type.kind == TypeKind::String ||
      type.kind == TypeKind::Object || Allows(type, "")) {
    return true;
  }
  const Plan& plan = type.plan();
  for (uint32_t i = 0; i < type.record->members().count(); ++i) {
    const fb::Member& member = plan.member(plan.member_index(*type.record, i));
    if (Allows(type, plan.string(member.name()))) return true;
  }
  return false;
}

[[gnu::cold]] void Policy::RequireType(const Type& type) const {
  if (!MayName(type)) FailAsForbidden(type, "");
  if (!type.arguments.empty() && type.id >= kMostSandboxedTypes) {
    Fail("a sandbox may use at most ", kMostSandboxedTypes, " types");
  }
}

[[gnu::cold]] void Policy::RequireMember(const Member& member) const {
  const std::string_view name = member.name();
  if (member.is(fb::MemberFlags::NonPublic) || !Allows(*member.owner, name)) {
    FailAsForbidden(*member.owner, name);
  }
  // They may have been inferred, and generic code can construct them.
  for (const Type* argument : member.arguments) RequireType(*argument);
}

[[gnu::cold]] bool Policy::IsDeniedBelow(host::Class* owner, host::Class* klass,
                                         std::string_view member) const {
  for (; klass != nullptr && (owner == nullptr || binder_.IsAssignable(owner, klass));
       klass = binder_.host().BaseOf(klass)) {
    const Type* type = binder_.TypeOf(klass);
    if (type != nullptr && CoversName(denied_, *type, member)) return true;
  }
  return false;
}

[[gnu::cold]] void Policy::RequireReceiver(const Member& member, host::Class* klass) const {
  const std::string_view name = member.name();
  if (IsDeniedBelow(binder_.ClassOf(*member.owner), klass, name)) {
    Fail("the sandbox does not allow ", NameOf(member), " on this object");
  }
}

[[gnu::cold]] bool Policy::AllowsInherited(Type& type, std::string_view method) const {
  const uint32_t parameter_count = method == "Equals" ? 1 : 0;
  for (const Member* each : FindMethods(binder_, type, Scope::kInstance, method)) {
    if (each->record->parameter_count() != parameter_count) continue;
    if (!Allows(*each->owner, method)) {
      // What every struct and enum inherits counts as its own.
      return IsValueType(type.kind) && Allows(type, method);
    }
    if (parameter_count == 0) return true;
  }
  return Allows(type, method);
}

[[gnu::cold]] bool Policy::AllowsOn(Type& view, host::Class* klass, std::string_view method) const {
  Type* actual = binder_.TypeOf(klass);
  bool is_allowed = AllowsInherited(view, method) || (actual && AllowsInherited(*actual, method));
  // An iterator's class is private, and shows only its interfaces.
  void* cursor = nullptr;
  while (host::Class* each = is_allowed ? nullptr : binder_.host().NextInterface(klass, &cursor)) {
    Type* type = binder_.TypeOf(each);
    is_allowed =
        type && FindGroup(*type, Scope::kInstance, method) && AllowsInherited(*type, method);
  }
  return is_allowed && !IsDeniedBelow(nullptr, klass, method);
}

[[gnu::cold]] void Policy::RequireOn(Type& view, host::Class* klass,
                                     std::string_view method) const {
  if (AllowsOn(view, klass, method)) return;
  // The name to allow is that of the class which declares the method.
  if (!IsValueType(view.kind) && !AllowsInherited(view, method)) {
    for (const Member* each : FindMethods(binder_, view, Scope::kInstance, method)) {
      if (each->record->parameter_count() == 0) FailAsForbidden(*each->owner, method);
    }
  }
  FailAsForbidden(view, method);
}

}  // namespace zmeta
