#include "builder/metadata/streams.h"

#include <algorithm>

#include "builder/metadata/input_limits.h"

namespace zmeta::metadata {
namespace {

constexpr std::string_view kDosMagic = "MZ";
constexpr size_t kPeOffsetField = 0x3C;
constexpr uint32_t kPeSignature = 0x00004550;
constexpr uint16_t kPe32Magic = 0x10B;
constexpr uint16_t kPe32PlusMagic = 0x20B;
constexpr size_t kPe32DirectoryCountField = 92;
constexpr size_t kPe32PlusDirectoryCountField = 108;
constexpr size_t kDirectorySize = 8;
constexpr size_t kCliDirectory = 14;
constexpr size_t kSectionHeaderSize = 40;

struct Directory {
  uint32_t rva = 0;
  uint32_t size = 0;
};

Directory ReadDirectory(ByteReader& reader) { return {.rva = reader.U32(), .size = reader.U32()}; }

ByteReader SeekPeSignature(Bytes file) {
  ByteReader dos(file, {"DOS header"});
  dos.Skip(kPeOffsetField);
  ByteReader pe(file, {"PE header"});
  pe.Skip(dos.U32());
  return pe;
}

Directory ReadCliDirectory(Bytes optional_header) {
  ByteReader reader(optional_header, {"PE optional header"});
  const uint16_t magic = ByteReader(reader).U16();
  if (magic != kPe32Magic && magic != kPe32PlusMagic) {
    Fail(reader.where(), "magic {} is neither PE32 nor PE32+", magic);
  }
  reader.Skip(magic == kPe32Magic ? kPe32DirectoryCountField : kPe32PlusDirectoryCountField);
  if (reader.U32() <= kCliDirectory) return {};
  reader.Skip(kCliDirectory * kDirectorySize);
  return ReadDirectory(reader);
}

// The bytes of the file that a loader would place at `directory`.
Bytes Resolve(Bytes file, Bytes section_headers, Directory directory, const Location& where) {
  for (ByteReader headers(section_headers, where); !headers.rest().empty();) {
    ByteReader section(headers.Take(kSectionHeaderSize), where);
    section.Skip(12);  // Name, VirtualSize
    const uint32_t address = section.U32();
    const uint32_t raw_size = section.U32();
    const uint32_t raw_offset = section.U32();
    if (directory.rva < address || directory.rva - address >= raw_size) continue;

    const uint32_t offset = directory.rva - address;
    if (directory.size > raw_size - offset) Fail(where, "runs past the end of its section");
    ByteReader contents(file, where);
    contents.Skip(raw_offset);
    contents.Skip(offset);
    return contents.Take(directory.size);
  }
  Fail(where, "address {} is in no section", directory.rva);
}

constexpr uint32_t kRootSignature = 0x424A5342;
constexpr size_t kMaxStreamNameSize = 32;

// The name ends with a NUL and is padded to a multiple of four bytes.
std::string_view ReadStreamName(ByteReader& root) {
  const size_t size = AsText(root.rest()).substr(0, kMaxStreamNameSize).find('\0');
  if (size == std::string_view::npos) Fail(root.where(), "a stream's name has no end");
  return AsText(root.Take(size / 4 * 4 + 4).first(size));
}

}  // namespace

bool IsPeFile(Bytes file) {
  return AsText(file).starts_with(kDosMagic) && SeekPeSignature(file).U32() == kPeSignature;
}

std::optional<Bytes> FindMetadata(Bytes file) {
  ByteReader pe = SeekPeSignature(file);
  pe.Skip(6);  // Signature, Machine
  const uint16_t section_count = pe.U16();
  pe.Skip(12);  // TimeDateStamp, PointerToSymbolTable, NumberOfSymbols
  const uint16_t optional_header_size = pe.U16();
  pe.Skip(2);  // Characteristics
  const Directory cli_directory = ReadCliDirectory(pe.Take(optional_header_size));
  if (cli_directory.rva == 0) return std::nullopt;
  const Bytes sections = pe.Take(section_count * kSectionHeaderSize);

  const Location where{"CLI header"};
  ByteReader cli(Resolve(file, sections, cli_directory, where), where);
  cli.Skip(8);  // Cb, MajorRuntimeVersion, MinorRuntimeVersion
  return Resolve(file, sections, ReadDirectory(cli), {"metadata"});
}

Streams::Streams(Bytes metadata) {
  ByteReader root(metadata, {"metadata root"});
  if (root.U32() != kRootSignature) Fail(root.where(), "wrong signature");
  root.Skip(8);           // MajorVersion, MinorVersion, Reserved
  root.Skip(root.U32());  // Version
  root.Skip(2);           // Flags

  bool is_uncompressed = false;
  bool has_delta_marker = false;
  for (uint16_t count = root.U16(); count > 0; --count) {
    const uint32_t offset = root.U32();
    const uint32_t size = root.U32();
    const std::string_view name = ReadStreamName(root);
    const auto contents = [&](const char* part) {
      ByteReader stream(metadata, {part});
      stream.Skip(offset);
      return stream.Take(size);
    };
    if (name == "#~" || name == "#-") {
      tables_ = contents("table stream");
      is_uncompressed = name == "#-";
    } else if (name == "#Strings") {
      strings_ = contents("#Strings heap");
    } else if (name == "#Blob") {
      blobs_ = contents("#Blob heap");
    } else if (name == "#GUID") {
      guids_ = contents("#GUID heap");
    } else if (name == "#JTD") {
      has_delta_marker = true;
    }
  }
  if (tables_.empty()) Fail(root.where(), "no table stream");
  has_wide_indices_ = is_uncompressed && has_delta_marker;
}

std::string_view Streams::StringAt(uint32_t offset, const Location& from) const {
  if (offset == 0) return {};
  if (offset >= strings_.size()) Fail(from, "offset {} is outside the #Strings heap", offset);
  const std::string_view text = AsText(strings_).substr(offset, kMaxNameSize + 1);
  const size_t size = text.find('\0');
  if (size == std::string_view::npos) {
    Fail(from, "the #Strings entry does not end within {} bytes", text.size());
  }
  return text.substr(0, size);
}

Bytes Streams::BlobAt(uint32_t offset, const Location& from) const {
  if (offset == 0) return {};
  if (offset >= blobs_.size()) Fail(from, "offset {} is outside the #Blob heap", offset);
  ByteReader blob(blobs_.subspan(offset), from);
  const uint32_t size = blob.Compressed();
  if (size > blob.rest().size()) Fail(from, "{} bytes run past the end of the #Blob heap", size);
  return blob.Take(size);
}

Guid Streams::GuidAt(uint32_t index, const Location& from) const {
  Guid guid{};
  if (index == 0) return guid;
  if (index > guids_.size() / guid.size()) Fail(from, "index {} is outside the #GUID heap", index);
  std::copy_n(guids_.subspan((index - 1) * guid.size()).begin(), guid.size(), guid.begin());
  return guid;
}

}  // namespace zmeta::metadata
