#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string_view>
#include <vector>

#include "builder/metadata/byte_reader.h"
#include "builder/metadata/streams.h"
#include "builder/metadata/table_schema.h"
#include "builder/metadata/token.h"

namespace zmeta::metadata {

// Some rows of one table: positions [first, first + size), which are the row numbers themselves
// unless a Ptr table or a sorted order stands between.
struct RowSet {
  uint32_t first = 1;
  uint32_t size = 0;
  Table pointers = Table::kNone;
  const uint32_t* order = nullptr;
};

// The table stream (II.24.2.6) as untyped cells. Construction reads only the stream's header and
// proves that every table fits; a cell's meaning is checked when it is read. Thread-safe.
class Tables {
 public:
  explicit Tables(const Streams& streams);

  uint32_t RowCount(Table table) const { return LayoutOf(table).row_count; }

  static Location Locate(Column column, uint32_t row) {
    return {SchemaOf(column.table).name, row, column.schema().name};
  }

  uint32_t Cell(Column column, uint32_t row) const;
  std::string_view StringAt(Column column, uint32_t row) const;
  Guid GuidAt(Column column, uint32_t row) const;
  ByteReader BlobAt(Column column, uint32_t row) const;

  // The row that an index or a coded index names. Only the first accepts null.
  Token OptionalTokenAt(Column column, uint32_t row) const;
  Token TokenAt(Column column, uint32_t row) const;

  // The row that `value` would name in a column like `schema`. Signatures hold such values too.
  Token Decode(const ColumnSchema& schema, uint32_t value, const Location& where) const;

  // The rows that `row` owns through a column such as MethodList, and the inverse.
  RowSet ListAt(Column list, uint32_t row) const;
  uint32_t ListOwner(Column list, uint32_t member) const;

  // The rows whose `key` is `parent`, in logarithmic time. A table that is not known to be sorted
  // is indexed by the first call. `key` must be the column by which its table is kept sorted, or,
  // in a table that has no such column, the first.
  RowSet Find(Column key, Token parent) const;

  // The row number of the `i`th member of `set`.
  uint32_t RowOf(const RowSet& set, uint32_t i) const {
    const uint32_t position = set.first + i;
    if (set.order != nullptr) return set.order[position - 1];
    if (set.pointers != Table::kNone) return TokenAt({set.pointers, 0}, position).row;
    return position;
  }

 private:
  struct Layout {
    Bytes rows;
    uint32_t row_count = 0;
    uint8_t row_size = 0;
    std::array<uint8_t, kMaxColumns> offsets{};
    std::array<uint8_t, kMaxColumns> widths{};
    bool is_sorted = false;
  };

  struct SortedOrder {
    std::once_flag once;
    std::vector<uint32_t> rows;
  };

  const Layout& LayoutOf(Table table) const { return layouts_[static_cast<size_t>(table)]; }
  uint8_t WidthOf(const ColumnSchema& column, uint8_t heap_sizes) const;
  Table PointersTo(Table table) const;
  uint32_t ListEnd(Column list) const;
  uint32_t ListStart(Column list, uint32_t row) const;
  const uint32_t* SortedRows(Column key) const;

  Streams streams_;
  std::array<Layout, kTableCount> layouts_;
  mutable std::array<SortedOrder, kTableCount> orders_;
};

}  // namespace zmeta::metadata
