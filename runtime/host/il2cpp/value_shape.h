#pragma once

#include "runtime/host/host.h"
#include "runtime/host/il2cpp/abi.h"
#include "runtime/host/il2cpp/method_info.h"

namespace zmeta::host::il2cpp {

// The shape of the C type that IL2CPP generates for a managed one.
ValueShape ShapeOf(const Type* type, const SizeQuery& is_sized);

}  // namespace zmeta::host::il2cpp
