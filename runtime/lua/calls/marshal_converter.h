// The forms that [LuaMarshalAs] asks for. Some read and write properties, and so call methods.
#pragma once

#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

// The rule must not be the default one.
const Converter& NewMarshalConverter(Environment& environment, const MarshalledType& target);

}  // namespace zmeta::lua
