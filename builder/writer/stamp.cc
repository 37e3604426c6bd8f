#include "builder/writer/stamp.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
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

// The constant's blob, with all the room that a stamp may need: a length, the text, and filler.
//
// The length leaves the filler out, because IL2CPP decodes the whole constant when Lua starts. With
// the filler, that took 2 million instructions and 33 page faults. The length is always in its
// four-byte form (ECMA-335, II.24.2.4), so that the text never moves.
constexpr size_t kLengthSize = 4;

std::vector<uint8_t> BlobOf(const BuildStamp& stamp, size_t length) {
  const std::u16string text = stamp.ToText();
  std::vector<uint8_t> blob(kLengthSize + text.size() * sizeof(char16_t));
  const uint32_t prefix = __builtin_bswap32(0xC0000000 | static_cast<uint32_t>(length * 2));
  std::memcpy(blob.data(), &prefix, kLengthSize);
  std::memcpy(&blob[kLengthSize], text.data(), blob.size() - kLengthSize);
  return blob;
}

// Where that blob starts in the file. Empty unless the text is a stamp that still has all its room.
std::optional<size_t> FindRoom(metadata::Bytes file, metadata::Bytes utf16) {
  if (utf16.empty()) return std::nullopt;
  std::u16string aligned(utf16.size() / sizeof(char16_t), u'\0');
  std::memcpy(aligned.data(), utf16.data(), utf16.size());
  const std::optional<BuildStamp> stamp = BuildStamp::Parse(aligned);
  if (!stamp) return std::nullopt;
  const std::vector<uint8_t> blob = BlobOf(*stamp, aligned.size());
  const size_t start = utf16.data() - file.data() - kLengthSize;
  if (file.size() - start < blob.size() || !std::equal(blob.begin(), blob.end(), &file[start])) {
    return std::nullopt;
  }
  return start;
}

std::vector<uint8_t> ReadWithStamp(const fs::path& path, const BuildStamp& stamp) {
  const std::unique_ptr<Assembly> zlua = planner::RequireAssembly(path);
  if (zlua->name() != BuildStamp::kAssembly) {
    throw BuildError(path.string(), ": is not ZLua.dll, but the assembly ", zlua->name());
  }
  const metadata::Bytes old_text = zlua->Reading([&] { return FindStampText(zlua->image()); });
  const std::optional<size_t> room = FindRoom(zlua->file_bytes(), old_text);
  if (!room) {
    throw BuildError(path.string(),
                     ": has no place for a stamp: it belongs to another version of zmeta, or a "
                     "linker has removed or shortened ZLua.BuildStamp");
  }
  std::vector<uint8_t> bytes(zlua->file_bytes().begin(), zlua->file_bytes().end());
  const std::vector<uint8_t> blob = BlobOf(stamp, stamp.length_without_filler());
  std::memcpy(&bytes[*room], blob.data(), blob.size());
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
