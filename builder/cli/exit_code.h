#pragma once

namespace zmeta::cli {

enum ExitCode { kSuccess = 0, kFailure = 1, kWrongUsage = 2 };

}  // namespace zmeta::cli
