// Lua's message about a UTF-16 script names only the first byte of its byte order mark. Scripts are
// loaded in many ways, `dofile` among them, so the cause is added where an error is reported.
#pragma once

#include <string_view>

namespace zmeta {

// What to put after a message of Lua's. It is empty for any other error.
inline std::string_view EncodingHint(std::string_view message) {
  const bool is_utf16 = message.ends_with(":1: unexpected symbol near '<\\255>'") ||
                        message.ends_with(":1: unexpected symbol near '<\\254>'");
  return is_utf16 ? "\nLua cannot read UTF-16; save the script as UTF-8" : "";
}

}  // namespace zmeta
