#include "builder/tools/check/flow/awaits.h"

#include <vector>

#include "builder/tools/check/flow/calls.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/members.h"
#include "builder/tools/check/flow/overloads.h"
#include "schema/model/awaiting.h"
#include "schema/model/extensions.h"

namespace zmeta::check {
namespace {

constexpr std::string_view kTaskName = "System.Threading.Tasks.Task";

// The runtime calls these on whatever a script awaits.
void KeepWaiting(Context& context) {
  context.Keep(kTaskName, kAwaiterIsCompleted);
  context.Keep(kTaskName, kGetAwaiter);
  context.Keep("System.Runtime.CompilerServices.TaskAwaiter", kAwaiterGetResult);
  // A value that is declared as a Task may be a Task<T> too.
  context.Keep("System.Threading.Tasks.Task`1", "Result");
  for (const Notification& each : kNotifications) context.Keep(each.type, each.method);
}

Value ReadNamed(Context& context, const Value& object, std::string_view name) {
  return Read(context, object, Value::Text(ValueKind::kString, name));
}

// `object:name()`
Value CallNamed(Context& context, const Value& object, std::string_view name) {
  Values arguments{{object}, /*may_continue=*/false};
  return Call(context, ReadNamed(context, object, name), arguments, /*has_colon=*/true)[0];
}

// The extension classes that are in scope for every type.
std::vector<Type*> ClassesInScope(Context& context, DialectName dialect) {
  const auto& named = context.knowledge.extension_classes;
  std::vector<Type*> classes(named.begin(), named.end());
  for (Type* type : context.index.TypesWith(Scope::kStatic, kGetAwaiter)) {
    if (dialect == DialectName::kXLua && type->is(fb::TypeFlags::Marked)) classes.push_back(type);
  }
  return classes;
}

// Whether the object may be awaited all the same: as one of a derived class, or by an extension
// that a script which is not being checked brings into scope.
bool MayBeAwaitable(Context& context, const Value& object) {
  Type* task = context.index.Find(kTaskName);
  const TypeList classes = context.index.TypesWith(Scope::kStatic, kGetAwaiter);
  return object.may_have_more || object.type->kind == TypeKind::Interface ||
         context.ExcusesMissing(kGetAwaiter) ||
         (task != nullptr && IsSubtype(context.types, *task, *object.type)) ||
         !FindExtensions(context.types, classes, *object.type, kGetAwaiter, object.dialect).empty();
}

}  // namespace

Value Await(Context& context, const Value& awaited) {
  KeepWaiting(context);
  if (!awaited.is(ValueKind::kObject)) return {};
  Type& type = *awaited.type;
  if (FindOnlyAncestor(context.types, type, kTaskName) != nullptr) {
    Type* typed = FindTaskWithResult(context.types, type);
    return typed ? FromCSharp(context, &typed->element(), awaited.dialect) : Value{};
  }

  Values awaiter = Values::One(awaited);
  const std::vector<Member*> extensions = FindExtensions(
      context.types, ClassesInScope(context, awaited.dialect), type, kGetAwaiter, awaited.dialect);
  if (context.groups.Find(type, Scope::kInstance, kGetAwaiter) != nullptr) {
    awaiter = Values::One(CallNamed(context, awaited, kGetAwaiter));
  } else if (!extensions.empty()) {
    awaiter = Overloads(context, extensions, awaited.dialect).Call(awaiter.items, false);
  } else {
    if (FindAsyncOperation(context.types, type) != nullptr) {
      ReadNamed(context, awaited, kOperationIsDone);
      const MemberGroup* add = context.groups.Find(type, Scope::kInstance, kOperationAddCompleted);
      if (add != nullptr) context.UseOneOf(add->methods);
    } else if (!MayBeAwaitable(context, awaited)) {
      context.Report(ShownNameOf(type) + " cannot be awaited: it has no GetAwaiter");
    }
    return {};
  }
  if (!awaiter[0].is(ValueKind::kObject)) return {};
  ReadNamed(context, awaiter[0], kAwaiterIsCompleted);
  return CallNamed(context, awaiter[0], kAwaiterGetResult);
}

void MentionAwaiting(Context& context) {
  KeepWaiting(context);
  for (const std::string_view name : {kGetAwaiter, kAwaiterIsCompleted, kAwaiterGetResult,
                                      kOperationIsDone, kOperationAddCompleted}) {
    ++context.mentions[name].reads;
  }
}

}  // namespace zmeta::check
