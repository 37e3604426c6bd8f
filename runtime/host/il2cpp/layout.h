// Tells which of the known layouts the process's IL2CPP has.
#pragma once

#include <cstdint>

#include "runtime/host/host.h"
#include "runtime/host/il2cpp/method_info.h"

namespace zmeta::host::il2cpp {

struct Layout {
  // Only its invoker is sure to work for such a method: it has typed code only where the Player was
  // built with a bridge for its signature.
  bool IsInterpreted(const MethodInfo* method) const;

  bool has_hybridclr = false;
  uint8_t interpreted_trait = 0;  // 0 unless HybridCLR keeps that flag in `traits`.
};

// Compares MethodInfo with what the exported functions report. Throws, naming what differs, if the
// layout is unknown.
Layout DetectLayout();

// The same, remembered.
const Layout& CurrentLayout();

// Whether a struct has [StructLayout(Size = n)]. No exported function tells, so this reads IL2CPP's
// own record of the type, and throws if that has an unknown layout.
bool HasExplicitSize(Class* value_type, const SizeQuery& is_sized);

}  // namespace zmeta::host::il2cpp
