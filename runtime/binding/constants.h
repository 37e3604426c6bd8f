// Constants and default values come from the plan, so a plan of another build would give wrong ones
// in silence. Where neither an MVID nor the Player's stamp vouches for an assembly, each value is
// compared with the host's own when it is first used. A value that the host does not show, such as
// one that the linker removed, is trusted.
#pragma once

#include "runtime/binding/binder.h"

namespace zmeta {

// The value of a constant that `owner` declares. Throws if the host has another.
const fb::Constant& ConstantOf(Binder& binder, Type& owner, const fb::Member& record);

// The default of one of the optional parameters of `member`, which was wired to `method`. Throws if
// the host has another. Each call asks the host anew, so keep the result.
const fb::Constant& DefaultOf(Binder& binder, const Member& member, host::Method* method,
                              const Parameter& parameter);

}  // namespace zmeta
