// What `await` uses, and what it gives.
#pragma once

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

Value Await(Context& context, const Value& awaited);

// For scripts that may await anything: counts as read each name that `await` may read.
void MentionAwaiting(Context& context);

}  // namespace zmeta::check
