#include "schema/model/usage_lines.h"

#include <algorithm>

#include "platform/error.h"
#include "platform/text.h"
#include "schema/format.h"

namespace zmeta {

std::vector<UsageLine> ReadUsageLines(std::string_view file_name, std::string_view text) {
  if (IsUtf16(text)) Fail(file_name, ": the usage file is UTF-16; save it as UTF-8");
  text = WithoutByteOrderMark(text);
  std::vector<UsageLine> lines;
  for (size_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = Trimmed(text.substr(0, end));
    if (!line.empty()) lines.push_back({number, line});
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
  }
  if (!lines.empty() && lines.front().text != kUsageHeader) {
    Fail(file_name, ":", lines.front().number, ": a usage file must start with '", kUsageHeader,
         "'");
  }
  return lines;
}

}  // namespace zmeta
