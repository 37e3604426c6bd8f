#include "builder/writer/stamp.h"

#include <bit>
#include <cstring>
#include <string>

#include "builder/planner/assemblies/assembly_set.h"
#include "builder/writer/output_folder.h"
#include "schema/build_stamp.h"

namespace zmeta::writer {
namespace {

namespace fs = std::filesystem;
using planner::Assembly;
using planner::BuildError;

// The bytes of the constant's text within the file. Empty if there is no such constant.
metadata::Bytes FindStampText(const metadata::Image& image) {
  for (const metadata::TypeDef type : image.All<metadata::TypeDef>()) {
    const metadata::TypeName name = type.name();
    if (name.name_space != BuildStamp::kNamespace || name.name != BuildStamp::kClass) continue;
    for (const metadata::Field field : type.fields()) {
      const auto constant = field.constant();
      if (constant && field.name() == BuildStamp::kField) return constant->value().utf16;
    }
  }
  return {};
}

bool IsStamp(metadata::Bytes utf16) {
  if (utf16.empty()) return false;
  std::u16string aligned(utf16.size() / sizeof(char16_t), u'\0');
  std::memcpy(aligned.data(), utf16.data(), utf16.size());
  return BuildStamp::Parse(aligned).has_value();
}

std::vector<uint8_t> ReadWithStamp(const fs::path& path, const BuildStamp& stamp) {
  const std::unique_ptr<Assembly> zlua = planner::RequireAssembly(path);
  if (zlua->name() != BuildStamp::kAssembly) {
    throw BuildError(path.string(), ": is not ZLua.dll, but the assembly ", zlua->name());
  }
  const metadata::Bytes old_text = zlua->Reading([&] { return FindStampText(zlua->image()); });
  if (!IsStamp(old_text)) {
    throw BuildError(path.string(),
                     ": has no place for a stamp: it belongs to another version of zmeta, or a "
                     "linker has removed ZLua.BuildStamp");
  }
  std::vector<uint8_t> bytes(zlua->file_bytes().begin(), zlua->file_bytes().end());
  std::memcpy(&bytes[old_text.data() - zlua->file_bytes().data()], stamp.ToText().data(),
              old_text.size());
  return bytes;
}

BuildStamp StampOf(const planner::AssembliesByName& assemblies, const fs::path& zlua_dll) {
  if (assemblies.size() > BuildStamp::kMaxAssemblies) {
    throw BuildError(zlua_dll.string(), ": has room for ",
                     std::to_string(BuildStamp::kMaxAssemblies),
                     " assemblies, but the inputs have ", std::to_string(assemblies.size()));
  }
  BuildStamp stamp;
  for (const auto& [key, assembly] : assemblies) {
    stamp.Add(assembly->name(), std::bit_cast<fb::Mvid>(assembly->mvid()));
  }
  return stamp;
}

}  // namespace

size_t Stamp(const StampOptions& options, const planner::Warn& warn) {
  // ZLua.dll is often an input too. Each file is unmapped again before it is replaced, because
  // Windows would otherwise leave the old one behind.
  const BuildStamp stamp = StampOf(planner::OpenInputs(options.inputs, warn), options.zlua_dll);
  const std::vector<uint8_t> bytes = ReadWithStamp(options.zlua_dll, stamp);
  const fs::path file = fs::canonical(options.zlua_dll);
  const fs::perms permissions = fs::status(file).permissions();
  ReplaceFileWith(file, bytes);
  fs::permissions(file, permissions);
  return stamp.size();
}

}  // namespace zmeta::writer
