#include "tests/metadata/image_editor.h"

#include <algorithm>
#include <utility>

#include "builder/metadata/streams.h"

namespace zmeta::metadata {
namespace {

void Put(std::string& out, uint64_t value, size_t size) {
  for (size_t i = 0; i < size; ++i) out.push_back(static_cast<char>(value >> (8 * i)));
}

size_t Padded(size_t size) { return (size + 3) / 4 * 4; }

size_t ColumnCount(size_t table) {
  const auto& columns = SchemaOf(static_cast<Table>(table)).columns;
  return std::count_if(columns.begin(), columns.end(),
                       [](const ColumnSchema& column) { return column.name != nullptr; });
}

}  // namespace

ImageEditor::ImageEditor(Bytes file) {
  const auto image = Image::Open(file);
  for (size_t t = 0; t < kTableCount; ++t) {
    const auto table = static_cast<Table>(t);
    for (uint32_t row = 1; row <= image->tables().RowCount(table); ++row) {
      Cells& cells = rows(table).emplace_back();
      for (size_t c = 0; c < ColumnCount(t); ++c) {
        cells[c] = image->tables().Cell({table, static_cast<uint8_t>(c)}, row);
      }
    }
  }

  const Bytes metadata = FindMetadata(file).value();
  ByteReader root(metadata, {"metadata root"});
  root.Skip(12);
  root.Skip(root.U32() + 2);
  for (uint16_t count = root.U16(); count > 0; --count) {
    const uint32_t offset = root.U32();
    const uint32_t size = root.U32();
    const std::string name = AsText(root.rest()).data();
    root.Skip(Padded(name.size() + 1));
    if (name != "#~") heaps_[name] = AsText(metadata.subspan(offset, size));
  }
}

uint32_t ImageEditor::AddString(std::string_view text) {
  std::string& heap = heaps_["#Strings"];
  const size_t offset = heap.size();
  heap.append(text).push_back('\0');
  return offset;
}

uint32_t ImageEditor::AddBlob(const std::vector<uint8_t>& blob) {
  std::string& heap = heaps_["#Blob"];
  const size_t offset = heap.size();
  Put(heap, __builtin_bswap32(0xC0000000 | blob.size()), 4);
  heap += AsText(blob);
  return offset;
}

void ImageEditor::Reverse(Table table) {
  std::reverse(rows(table).begin(), rows(table).end());
  for (size_t t = 0; t < kTableCount; ++t) {
    for (size_t c = 0; c < ColumnCount(t); ++c) {
      const ColumnSchema& column = SchemaOf(static_cast<Table>(t)).columns[c];
      if (std::string_view(column.name).ends_with("List")) continue;
      const std::optional<uint32_t> tag = column.target == table ? 0 : column.TagOf(table);
      for (Cells& cells : tables_[t]) {
        const uint32_t row = cells[c] >> column.tag_bits();
        if (tag && row != 0 && cells[c] == (row << column.tag_bits() | *tag)) {
          cells[c] = (rows(table).size() + 1 - row) << column.tag_bits() | *tag;
        }
      }
    }
  }
}

void ImageEditor::AddPointerTables() {
  // Parameter lists run in the order of the MethodDef rows, so they must turn round with them.
  constexpr uint8_t kParamList = ColumnOf(Table::kMethodDef, "ParamList").index;
  uint32_t end = rows(Table::kParam).size() + 1;
  for (size_t i = rows(Table::kMethodDef).size(); i-- > 0;) {
    uint32_t& list = rows(Table::kMethodDef)[i][kParamList];
    const uint32_t first = std::exchange(list, rows(Table::kParamPtr).size() + 1);
    for (uint32_t row = first; row < end; ++row) rows(Table::kParamPtr).push_back({row});
    end = first;
  }
  Reverse(Table::kParam);

  for (const Table pointers :
       {Table::kFieldPtr, Table::kMethodPtr, Table::kPropertyPtr, Table::kEventPtr}) {
    const Table members = SchemaOf(pointers).columns[0].target;
    for (uint32_t row = 1; row <= rows(members).size(); ++row) rows(pointers).push_back({row});
    Reverse(members);
  }
}

std::string ImageEditor::WriteTables(const Format& format) const {
  uint64_t present = 0;
  std::string counts;
  std::string cells;
  for (size_t t = 0; t < kTableCount; ++t) {
    if (tables_[t].empty()) continue;
    present |= uint64_t{1} << t;
    Put(counts, tables_[t].size(), 4);
    for (const Cells& row : tables_[t]) {
      for (size_t c = 0; c < ColumnCount(t); ++c) {
        const ColumnSchema::Kind kind = SchemaOf(static_cast<Table>(t)).columns[c].kind;
        const bool wide = kind == ColumnSchema::kU32 || (format.wide && kind != ColumnSchema::kU16);
        Put(cells, row[c], wide ? 4 : 2);
      }
    }
  }
  std::string out;
  Put(out, 0, 4);                             // Reserved
  Put(out, 2, 2);                             // Version
  Put(out, format.extra_data ? 0x40 : 0, 2);  // HeapSizes, Reserved
  Put(out, present, 8);
  Put(out, 0, 8);  // Sorted
  return out + counts + (format.extra_data ? "more" : "") + cells;
}

std::string ImageEditor::WriteMetadata(const Format& format) const {
  std::map<std::string, std::string> streams = heaps_;
  streams["#-"] = WriteTables(format);
  if (format.wide) streams["#JTD"] = "";

  std::string root = "BSJB";
  root.resize(18);  // An empty version string, and no flags.
  Put(root, streams.size(), 2);
  size_t offset = root.size();
  for (const auto& [name, contents] : streams) offset += 8 + Padded(name.size() + 1);
  std::string body;
  for (const auto& [name, contents] : streams) {
    Put(root, offset + body.size(), 4);
    Put(root, contents.size(), 4);
    root += name;
    root.resize(Padded(root.size() + 1));
    body += contents;
    body.resize(Padded(body.size()));
  }
  return root + body;
}

std::vector<uint8_t> ImageEditor::Write(const Format& format) const {
  constexpr uint32_t kSectionOffset = 0x200;
  constexpr uint32_t kSectionAddress = 0x2000;
  constexpr uint32_t kCliHeaderSize = 72;
  const std::string metadata = WriteMetadata(format);

  std::string optional_header;
  Put(optional_header, format.pe32_plus ? 0x20B : 0x10B, 2);
  optional_header.resize(format.pe32_plus ? 108 : 92);
  Put(optional_header, 16, 4);  // Directories, of which the CLI header's is the last but one.
  optional_header.append(size_t{14} * 8, '\0');
  Put(optional_header, format.native ? 0 : kSectionAddress, 4);
  Put(optional_header, kCliHeaderSize, 4);
  Put(optional_header, 0, 8);

  std::string file = "MZ";
  file.resize(0x3C);
  Put(file, 0x40, 4);
  file += "PE";
  Put(file, 0, 4);
  Put(file, 1, 2);  // NumberOfSections
  file.append(12, '\0');
  Put(file, optional_header.size(), 4);
  file += optional_header;

  file.append(12, '\0');
  Put(file, kSectionAddress, 4);
  Put(file, kCliHeaderSize + metadata.size(), 4);
  Put(file, kSectionOffset, 4);

  file.resize(kSectionOffset);
  Put(file, kCliHeaderSize, 8);
  Put(file, kSectionAddress + kCliHeaderSize, 4);
  Put(file, metadata.size(), 4);
  file.resize(kSectionOffset + kCliHeaderSize);
  file += metadata;
  return {file.begin(), file.end()};
}

}  // namespace zmeta::metadata
