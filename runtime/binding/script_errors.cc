#include "runtime/binding/script_errors.h"

#include <string>
#include <utility>

#include "platform/text.h"
#include "runtime/host/reflection.h"
#include "runtime/host/static_roots.h"

namespace zmeta {

void ScriptErrors::FailWith(host::Handle exception) {
  host::Object* text = nullptr;
  Call(kDescribe, &text, exception);
  const std::string message =
      text != nullptr ? host::TextOf(&text) : host::DescribeException(host_, exception);

  host::Object* cause = nullptr;
  host::Object* holder = nullptr;
  Call(kCauseOf, &cause, exception);
  Call(kHolderOf, &holder, exception);
  const uint64_t raised_value = holder != nullptr ? host::Holder::Of(holder).id : 0;
  throw host::ManagedError(
      message, {host::ShareObject(host_, cause != nullptr ? &cause : exception), raised_value});
}

host::SharedRoot ScriptErrors::Wrap(std::string_view message, host::Handle cause,
                                    host::Handle holder) {
  return Make(kWrap, message, cause, holder);
}

host::SharedRoot ScriptErrors::Combine(std::string_view message,
                                       std::span<const host::SharedRoot> failures) {
  host::Object* array = nullptr;
  host::Object** place =
      host::NewObjectArray(host_, static_cast<uint32_t>(failures.size()), &array);
  for (const host::SharedRoot& failure : failures) {
    host::Object* exception = nullptr;
    host_.ReadRoot(*failure, &exception);
    host_.StoreReference(place++, &exception);
  }
  return Make(kCombine, message, &array, nullptr);
}

host::SharedRoot ScriptErrors::Make(Function function, std::string_view message,
                                    host::Handle second, host::Handle third) {
  std::u16string buffer;
  host::Object* text = nullptr;
  host::Object* exception = nullptr;
  host_.NewString(ToUtf16(message, buffer), &text);
  Call(function, &exception, &text, second, third);
  return exception != nullptr ? host::ShareObject(host_, &exception) : nullptr;
}

void ScriptErrors::Call(Function function, host::Object** result, host::Handle first,
                        host::Handle second, host::Handle third) {
  // In the order of Function, each with its count of parameters.
  static constexpr std::array<std::pair<const char*, uint32_t>, kFunctionCount> kMethods = {
      {{"Wrap", 3}, {"Combine", 2}, {"HolderOf", 1}, {"CauseOf", 1}, {"Describe", 1}}};
  *result = nullptr;
  host::Callee& callee = callees_[function];
  if (callee.entry == nullptr) {
    const auto [name, parameter_count] = kMethods[function];
    host::Method* method = host::FindMethod(host_, FindClass(), name, parameter_count);
    if (method == nullptr) return;
    callee = host_.Prepare(method);
  }
  std::array<void*, 3> arguments{const_cast<host::Object**>(first),
                                 const_cast<host::Object**>(second),
                                 const_cast<host::Object**>(third)};
  if (!callee(arguments.data(), result)) *result = nullptr;
}

// A game catches the classes of its own ZLua.dll, so the host's copy serves only in its absence.
host::Class* ScriptErrors::FindClass() {
  constexpr char kName[] = "ScriptErrors";
  if (!class_) {
    host::Assembly* zlua = host_.FindAssembly("ZLua");
    class_ = zlua != nullptr ? host_.FindClass(zlua, {"ZLua", kName, nullptr, 0})
                             : host_.FindOwnClass(kName);
  }
  return *class_;
}

}  // namespace zmeta
