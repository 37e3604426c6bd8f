#pragma once

#include "runtime/host/host.h"

namespace zmeta::host::il2cpp {

// As Host::NewDelegate, but may throw managed exceptions too.
Object* NewCallbackDelegate(Class* delegate_class, Object* target, const SizeQuery& is_sized);

}  // namespace zmeta::host::il2cpp
