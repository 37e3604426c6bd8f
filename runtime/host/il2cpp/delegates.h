#pragma once

#include "runtime/host/host.h"

namespace zmeta::host::il2cpp {

// The class of every delegate's target.
Class* CallbackIdClass();

// As Host::NewDelegate.
Object* NewCallbackDelegate(Class* delegate_class, Object* target, const SizeQuery& is_sized);

// CallbackIdClass(), set before the first delegate is made.
inline Class* callback_id_class = nullptr;

// Throws by IL2CPP's own function, so the frames that call this keep rule 2 of exceptions.h.
[[gnu::cold]] void RaiseFailure(CallbackOutcome outcome);

// What a delegate into a script does. The first of its arguments is its target.
[[gnu::always_inline]] inline void RunCallback(void** arguments, void* result) {
  // Reflection can bind the method to any target, or to none. No callback has the id 0.
  auto* target = Load<Object*>(arguments[0]);
  const bool is_id = target != nullptr && Load<Class*>(target) == callback_id_class;
  const uint64_t id = is_id ? Load<uint64_t>(BoxedValue(target)) : 0;
  const CallbackOutcome outcome =
      callback_handler.load(std::memory_order_relaxed)(id, arguments + 1, result);
  if (outcome != CallbackOutcome::kDone) RaiseFailure(outcome);
}

}  // namespace zmeta::host::il2cpp
