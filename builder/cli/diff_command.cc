#include "builder/cli/diff_command.h"

#include <iostream>
#include <stdexcept>
#include <vector>

#include "builder/cli/count.h"
#include "builder/tools/diff/diff.h"
#include "builder/tools/diff/report.h"

namespace zmeta::cli {

ExitCode RunDiff(const DiffOptions& options) {
  namespace diff = tools::diff;
  const std::vector<diff::Change> changes = diff::Diff(options.old_plans, options.new_plans);
  const size_t breaking = diff::CountBreaking(changes);
  if (options.json) {
    std::cout << diff::AsJson(changes);
  } else {
    std::cout << diff::AsText(changes) << Count(changes.size(), "change") << ", of which "
              << breaking << " could break a script\n";
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write the report to standard output");
  return breaking == 0 ? kSuccess : kFailure;
}

}  // namespace zmeta::cli
