// The build stamp: a string constant in ZLua.dll that says which assemblies were compiled into a
// Player. IL2CPP keeps no MVIDs, but it does keep constants. `zmeta stamp` writes the text, and the
// runtime compares it with the catalog. runtime/managed/BuildStamp.cs has the blank one.
//
// The text is the marker, then the entries in ascending order. An entry is 16 hexadecimal digits: a
// 32-bit hash of an assembly's name, then one of its MVID. Filler pads the text to a fixed length,
// so that one stamp can overwrite another in place. The constant may end before the filler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/format.h"

namespace zmeta {

class BuildStamp {
 public:
  // Where the constant is.
  static constexpr char kAssembly[] = "ZLua";
  static constexpr char kNamespace[] = "ZLua";
  static constexpr char kClass[] = "BuildStamp";
  static constexpr char kField[] = "Assemblies";

  static constexpr size_t kMaxAssemblies = 2048;

  enum class Verdict { kNotListed, kSameBuild, kOtherBuild };

  // Empty if the text is not a stamp of this format. A blank stamp lists nothing.
  static std::optional<BuildStamp> Parse(std::u16string_view text);
  // With the filler. The stamp must list at most kMaxAssemblies.
  std::u16string ToText() const;
  // How much of that text lies before the filler.
  size_t length_without_filler() const;

  void Add(std::string_view assembly, const fb::Mvid& mvid);
  Verdict Judge(std::string_view assembly, const fb::Mvid& mvid) const;
  size_t size() const { return entries_.size(); }

 private:
  std::vector<uint64_t> entries_;  // In ascending order.
};

}  // namespace zmeta
