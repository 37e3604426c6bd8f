// The XML documentation files that C# compilers write.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "builder/tools/flat_type.h"

namespace zmeta::tools::stubs {

// Plain text, as yet unescaped. What is not documented is empty.
struct Documentation {
  std::string summary;
  std::string returns;
  std::map<std::string, std::string, std::less<>> parameters;
};

// Reads `<Assembly>.xml` on first use, from the first folder that has it. Throws
// std::runtime_error for a file that cannot be read or is not XML.
class XmlDocs {
 public:
  explicit XmlDocs(std::vector<std::filesystem::path> folders);

  const Documentation& Of(const FlatType& type);
  // An accessor has the documentation of its property or event.
  const Documentation& Of(const Member& member);

  size_t files_read() const { return files_read_; }

 private:
  using Entries = std::unordered_map<std::string, Documentation>;

  const Entries& EntriesOf(const Plan& plan);
  const Documentation& Find(const Entries& entries, const std::string& id) const;

  std::vector<std::filesystem::path> folders_;
  std::map<const Plan*, Entries> entries_;
  Documentation none_;
  size_t files_read_ = 0;
};

}  // namespace zmeta::tools::stubs
