#include "runtime/host/reflection.h"

#include <array>

#include "platform/error.h"
#include "platform/text.h"

namespace zmeta::host {
namespace {

constexpr CoreMethod kMakeGenericType{"System", "Type", "MakeGenericType", 1};
constexpr CoreMethod kMakeGenericMethod{"System.Reflection", "MethodInfo", "MakeGenericMethod", 1};
constexpr CoreMethod kGetGenericArguments{"System.Reflection", "MethodInfo", "GetGenericArguments"};
constexpr CoreMethod kToString{"System", "Object", "ToString"};
constexpr CoreMethod kMessage{"System", "Exception", "get_Message"};

// Calls a virtual method that takes one reference, or none if `argument` is null.
bool CallVirtual(Host& host, const CoreMethod& which, Handle receiver, Handle argument,
                 Object** result) {
  std::array<void*, 2> arguments{const_cast<Object**>(receiver), const_cast<Object**>(argument)};
  *result = nullptr;
  return host.PrepareOverride(RequireMethod(host, which), receiver)(arguments.data(), result);
}

void CallOrFail(Host& host, const CoreMethod& which, Handle receiver, Handle argument,
                Object** result) {
  if (CallVirtual(host, which, receiver, argument, result)) return;
  Object* message = nullptr;
  Fail(CallVirtual(host, kMessage, result, nullptr, &message) ? TextOf(&message) : which.name);
}

void Close(Host& host, const CoreMethod& how, Handle definition, std::span<Class* const> arguments,
           Object** closed) {
  const Dimension length{0, static_cast<uint32_t>(arguments.size())};
  Object* types = nullptr;
  host.NewArray(host.ArrayClass(host.FindCoreClass("System", "Type"), 0), {&length, 1}, &types);
  auto* element = ElementsOf(types);
  for (Class* argument : arguments) {
    Object* type = nullptr;
    host.TypeObject(argument, &type);
    host.StoreReference(element++, &type);
  }
  CallOrFail(host, how, definition, &types, closed);
}

}  // namespace

Method* FindMethod(Host& host, Class* klass, std::string_view name, uint32_t parameter_count) {
  void* cursor = nullptr;
  while (Method* method = klass ? host.NextMethod(klass, &cursor) : nullptr) {
    const MethodSummary summary = host.Summarize(method);
    if (summary.name == name && summary.parameter_count == parameter_count) return method;
  }
  return nullptr;
}

Method* RequireMethod(Host& host, const CoreMethod& which) {
  Class* klass = host.FindCoreClass(which.name_space, which.type);
  if (Method* method = FindMethod(host, klass, which.name, which.parameter_count)) return method;
  Fail(which.name_space, ".", which.type, ".", which.name, " ", host.ExplainAbsence());
}

Class* CloseClass(Host& host, Class* definition, std::span<Class* const> arguments) {
  Object* open = nullptr;
  Object* closed = nullptr;
  host.TypeObject(definition, &open);
  Close(host, kMakeGenericType, &open, arguments, &closed);
  return host.ClassOfTypeObject(&closed);
}

Method* CloseMethod(Host& host, Method* definition, std::span<Class* const> arguments) {
  Object* open = nullptr;
  Object* closed = nullptr;
  host.MethodObject(definition, &open);
  Close(host, kMakeGenericMethod, &open, arguments, &closed);
  return host.MethodOfObject(&closed);
}

Method* CloseMethodLike(Host& host, Method* definition, Method* model) {
  Object* method = nullptr;
  Object* types = nullptr;
  Object* closed = nullptr;
  host.MethodObject(model, &method);
  CallOrFail(host, kGetGenericArguments, &method, nullptr, &types);
  host.MethodObject(definition, &method);
  CallOrFail(host, kMakeGenericMethod, &method, &types, &closed);
  return host.MethodOfObject(&closed);
}

std::string FullNameOf(Host& host, Class* klass) {
  Object* type = nullptr;
  Object* name = nullptr;
  host.TypeObject(klass, &type);
  return CallVirtual(host, kToString, &type, nullptr, &name) ? TextOf(&name) : "?";
}

std::string DescribeException(Host& host, Handle exception) {
  Object* text = nullptr;
  if (CallVirtual(host, kToString, exception, nullptr, &text) && text != nullptr) {
    return TextOf(&text);
  }
  Object* pinned = nullptr;
  return FullNameOf(host, host.Identify(exception, &pinned).klass) + ", whose ToString failed";
}

std::string TextOf(Handle string) {
  std::string buffer;
  return *string == nullptr ? "" : std::string(ToUtf8(StringText(*string), buffer));
}

}  // namespace zmeta::host
