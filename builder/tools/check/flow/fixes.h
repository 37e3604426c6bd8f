// `xlua.private_accessible`, and hot fixes.
#pragma once

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// Reports a type that may not be opened.
void OpenType(Context& context, const Value& type);

// `xlua.hotfix(type, name, fix)`, `xlua.hotfix(type, fixes)` or `util.hotfix_ex(type, name, fix)`.
// It reports what cannot be fixed, and gives each fix the parameters of its method.
void InstallFixes(Context& context, const Values& arguments);

}  // namespace zmeta::check
