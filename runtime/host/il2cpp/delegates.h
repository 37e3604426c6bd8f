#pragma once

#include "runtime/host/host.h"

namespace zmeta::host::il2cpp {

// The class of every delegate's target.
Class* CallbackIdClass();

// As Host::NewDelegate, but may throw managed exceptions too.
Object* NewCallbackDelegate(Class* delegate_class, Object* target, const SizeQuery& is_sized);

}  // namespace zmeta::host::il2cpp
