// Calls between native code and Mono's compiled code.
//
// A managed exception that reaches a native frame kills the process, so every call passes through
// a managed trampoline with a try block, which has the shape of Callee::Entry. There are two kinds:
// - Word trampolines are assembled ahead of time, one for each count of arguments. They call a
//   compiled pointer whose arguments and result each fit an integer register.
// - Any other method gets an invoker of its own, emitted on first use. Emitting costs milliseconds
//   the first time, which is why it is not the only kind.
#pragma once

#include <array>
#include <unordered_map>

#include "runtime/host/host.h"
#include "runtime/host/mono/api.h"

namespace zmeta::host::mono {

// Every function needs a ManagedRegion. Each embedded assembly is loaded when first needed.
class Calls {
 public:
  Callee Prepare(MonoMethod* method);
  Callee PrepareOverride(MonoMethod* method, MonoObject* receiver);
  // Reads through an invoker, as C# would. `value` has room for a reference at least.
  void ReadStatic(MonoClassField* field, void* value);
  MonoClass* CallbackTargetClass(MonoClass* delegate_class);
  MonoObject* NewDelegate(MonoClass* delegate_class, MonoObject* target);
  // zmeta's own class of word trampolines.
  MonoClass* Trampolines();
  // zmeta's own C#.
  MonoImage* Emitter();

 private:
  static constexpr uint32_t kMaxWords = 6;  // As in the BUILD file.

  // The count of arguments, the receiver included, if a word trampoline can call it; else -1.
  static int CountWords(MonoMethod* method);
  Callee ThroughWords(MonoMethod* method, int count);
  Callee ThroughInvoker(MonoMethod* method, bool virtually);
  // It takes a MethodBase or a FieldInfo.
  Callee::Entry InvokerFor(void* member_info, MonoBoolean virtually);
  MonoMethod* EmitterMethod(const char* type, const char* name);

  MonoClass* trampolines_ = nullptr;
  MonoImage* emitter_ = nullptr;
  std::array<Callee::Entry, kMaxWords + 1> word_entries_{};
  std::unordered_map<MonoClass*, MonoClass*> target_classes_;
  std::unordered_map<MonoClassField*, Callee::Entry> readers_;
};

}  // namespace zmeta::host::mono
