#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "builder/metadata/image.h"

namespace zmeta::metadata {

// Takes a small assembly apart, and writes its metadata back into a bare PE file, with a `#-`
// stream in which no table is marked sorted.
class ImageEditor {
 public:
  using Cells = std::array<uint32_t, kMaxColumns>;

  struct Format {
    bool pe32_plus = false;
    bool native = false;      // Leaves out the CLI header.
    bool extra_data = false;  // Puts four bytes after the row counts.
    bool wide = false;        // Adds `#JTD`. Without it, all indices must fit in two bytes.
  };

  explicit ImageEditor(Bytes file);

  std::vector<Cells>& rows(Table table) { return tables_[static_cast<size_t>(table)]; }
  uint32_t& cell(Token row, std::string_view column) {
    return rows(row.table).at(row.row - 1)[ColumnOf(row.table, column).index];
  }

  // These return the new entry's offset.
  uint32_t AddString(std::string_view text);
  uint32_t AddBlob(const std::vector<uint8_t>& blob);

  // Reverses a table, and mends the indices that name its rows. Lists are left alone.
  void Reverse(Table table);

  // Reverses the five member tables, and adds the Ptr tables that give lists their old meaning.
  void AddPointerTables();

  std::vector<uint8_t> Write(const Format& format) const;

 private:
  std::string WriteTables(const Format& format) const;
  std::string WriteMetadata(const Format& format) const;

  std::array<std::vector<Cells>, kTableCount> tables_;
  std::map<std::string, std::string> heaps_;
};

}  // namespace zmeta::metadata
