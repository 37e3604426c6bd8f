// Lua 5.4's grammar.
#pragma once

#include <memory>
#include <string_view>

#include "builder/tools/check/syntax/syntax.h"

namespace zmeta::check {

// Accepts all that Lua does. It does not match `goto` and `break` with their targets, nor count
// registers and upvalues, so it accepts a little more. Throws SyntaxError.
std::unique_ptr<SyntaxTree> Parse(std::string_view source);

}  // namespace zmeta::check
