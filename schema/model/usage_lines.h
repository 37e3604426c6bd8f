// The lines of a usage file, as both the runtime that adds to it and `zmeta link-xml` read them.
// People edit, merge and commit these files, so any line break is accepted, and a byte order mark,
// blank lines and the space around a line mean nothing. docs/check.md has the format.
#pragma once

#include <string_view>
#include <vector>

namespace zmeta {

struct UsageLine {
  size_t number;
  std::string_view text;
};

// The lines that are not blank, of which the first is kUsageHeader. They point into `text`. Throws
// an error that names the file if it is UTF-16, or starts with another line.
std::vector<UsageLine> ReadUsageLines(std::string_view file_name, std::string_view text);

}  // namespace zmeta
