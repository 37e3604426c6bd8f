// What `await`, a function that gives a task, and a coroutine that is an enumerator ask of a type.
#pragma once

#include <array>
#include <string_view>

#include "schema/model/relations.h"

namespace zmeta {

// What can be awaited has this method, or an extension of that name, and its awaiter the other two.
inline constexpr char kGetAwaiter[] = "GetAwaiter";
inline constexpr char kAwaiterIsCompleted[] = "IsCompleted";
inline constexpr char kAwaiterGetResult[] = "GetResult";

// An awaiter is given its continuation through the first of these interfaces that it implements.
struct Notification {
  const char* type;
  const char* method;
};
inline constexpr auto kNotifications = std::to_array<Notification>(
    {{"System.Runtime.CompilerServices.ICriticalNotifyCompletion", "UnsafeOnCompleted"},
     {"System.Runtime.CompilerServices.INotifyCompletion", "OnCompleted"}});

// Unity's AsyncOperation is awaited by these two members, unless a GetAwaiter is in scope. The
// function gives that class, or null if the type does not derive from it.
inline constexpr char kOperationIsDone[] = "isDone";
inline constexpr char kOperationAddCompleted[] = "add_completed";
inline Type* FindAsyncOperation(TypeSystem& types, Type& type) {
  return FindOnlyAncestor(types, type, "UnityEngine.AsyncOperation");
}

// Whether a Lua function that has to give this runs in a coroutine, and so may await. That is so
// for Task and Task<T>, and the function then returns the T.
inline bool IsGivenAsynchronously(const MarshalledType& result) {
  const std::string_view name = result.type->definition_name();
  return result.rule.kind == fb::MarshalKind::Default && result.type->kind == TypeKind::Class &&
         (name == "System.Threading.Tasks.Task" || name == "System.Threading.Tasks.Task`1");
}

// Whether a coroutine may stand for an object of the type.
inline bool TakesCoroutine(const Type& type) {
  return type.kind == TypeKind::Interface &&
         type.definition_name() == "System.Collections.IEnumerator";
}

}  // namespace zmeta
