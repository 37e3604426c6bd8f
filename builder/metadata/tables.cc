#include "builder/metadata/tables.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "builder/metadata/input_limits.h"

namespace zmeta::metadata {
namespace {

// The header's HeapSizes byte.
constexpr uint8_t kWideStrings = 0x01;
constexpr uint8_t kWideGuids = 0x02;
constexpr uint8_t kWideBlobs = 0x04;
constexpr uint8_t kExtraData = 0x40;  // Four more bytes follow the row counts.

constexpr size_t kMaskBits = 64;

// The header's word counts only for tables that II.22 gives a sort key. Compilers set the bit of
// others too, such as PropertyMap, and it promises nothing there.
bool HasSortKey(Table table) {
  switch (table) {
    case Table::kFieldPtr:
    case Table::kMethodPtr:
    case Table::kParamPtr:
    case Table::kEventPtr:
    case Table::kPropertyPtr:
    case Table::kEventMap:
    case Table::kPropertyMap:
      return false;
    default:
      return true;
  }
}

uint32_t Encode(const ColumnSchema& schema, Token token) {
  if (schema.kind == ColumnSchema::kIndex) return token.row;
  return token.row << schema.tag_bits() | schema.TagOf(token.table).value();
}

// The first of [begin, end) that is not `before`. Unlike std::partition_point it has no
// precondition: a table that lies about its order still gives a value in [begin, end].
template <typename Predicate>
uint32_t Bisect(uint32_t begin, uint32_t end, Predicate before) {
  while (begin < end) {
    const uint32_t middle = begin + (end - begin) / 2;
    if (before(middle)) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

}  // namespace

Tables::Tables(const Streams& streams) : streams_(streams) {
  ByteReader stream(streams.tables(), {"table stream"});
  stream.Skip(6);  // Reserved, MajorVersion, MinorVersion
  const uint8_t heap_sizes = stream.U8();
  stream.Skip(1);  // Reserved
  const uint64_t present = stream.U64();
  const uint64_t sorted = stream.U64();

  for (size_t i = 0; i < kMaskBits; ++i) {
    if ((present >> i & 1) == 0) continue;
    const uint32_t count = stream.U32();
    if (i >= kTableCount) continue;  // Unknown tables come last, so they move none of ours.
    const auto table = static_cast<Table>(i);
    if (count > kMaxRows) Fail({SchemaOf(table).name}, "{} rows are too many", count);
    layouts_[i].row_count = count;
    layouts_[i].is_sorted = (sorted >> i & 1) != 0 && HasSortKey(table);
  }
  if ((heap_sizes & kExtraData) != 0) stream.Skip(4);

  for (size_t i = 0; i < kTableCount; ++i) {
    const TableSchema& schema = SchemaOf(static_cast<Table>(i));
    Layout& layout = layouts_[i];
    for (size_t c = 0; c < kMaxColumns && schema.columns[c].name != nullptr; ++c) {
      layout.offsets[c] = layout.row_size;
      layout.widths[c] = WidthOf(schema.columns[c], heap_sizes);
      layout.row_size += layout.widths[c];
    }
    const uint64_t size = uint64_t{layout.row_count} * layout.row_size;
    if (size > stream.rest().size()) {
      Fail({schema.name}, "{} rows run past the end of the table stream", layout.row_count);
    }
    layout.rows = stream.Take(size);
  }
}

uint8_t Tables::WidthOf(const ColumnSchema& column, uint8_t heap_sizes) const {
  const auto outgrows = [&](Table table) {
    return table != Table::kNone && RowCount(table) >= 0x10000U >> column.tag_bits();
  };
  bool is_wide = false;
  switch (column.kind) {
    case ColumnSchema::kU16:
      return 2;
    case ColumnSchema::kU32:
      return 4;
    case ColumnSchema::kString:
      is_wide = (heap_sizes & kWideStrings) != 0;
      break;
    case ColumnSchema::kGuid:
      is_wide = (heap_sizes & kWideGuids) != 0;
      break;
    case ColumnSchema::kBlob:
      is_wide = (heap_sizes & kWideBlobs) != 0;
      break;
    case ColumnSchema::kIndex:
      is_wide = outgrows(column.target) || outgrows(PointersTo(column.target));
      break;
    case ColumnSchema::kCodedIndex:
      is_wide = std::ranges::any_of(column.targets, outgrows);
      break;
  }
  return is_wide || streams_.has_wide_indices() ? 4 : 2;
}

uint32_t Tables::Cell(Column column, uint32_t row) const {
  const Layout& layout = LayoutOf(column.table);
  if (row == 0 || row > layout.row_count) Fail({SchemaOf(column.table).name}, "no row {}", row);
  const Bytes cell =
      layout.rows.subspan(size_t{row - 1} * layout.row_size + layout.offsets[column.index],
                          layout.widths[column.index]);
  const uint32_t low = cell[0] | uint32_t{cell[1]} << 8;
  return cell.size() == 2 ? low : low | uint32_t{cell[2]} << 16 | uint32_t{cell[3]} << 24;
}

std::string_view Tables::StringAt(Column column, uint32_t row) const {
  return streams_.StringAt(Cell(column, row), Locate(column, row));
}

Guid Tables::GuidAt(Column column, uint32_t row) const {
  return streams_.GuidAt(Cell(column, row), Locate(column, row));
}

ByteReader Tables::BlobAt(Column column, uint32_t row) const {
  const Location where = Locate(column, row);
  return {streams_.BlobAt(Cell(column, row), where), where};
}

Token Tables::OptionalTokenAt(Column column, uint32_t row) const {
  return Decode(column.schema(), Cell(column, row), Locate(column, row));
}

Token Tables::TokenAt(Column column, uint32_t row) const {
  const Token token = OptionalTokenAt(column, row);
  if (!token) Fail(Locate(column, row), "is null");
  return token;
}

Token Tables::Decode(const ColumnSchema& schema, uint32_t value, const Location& where) const {
  Token token{schema.target, value >> schema.tag_bits()};
  if (!token) return {};
  if (schema.kind == ColumnSchema::kCodedIndex) {
    const uint32_t tag = value & ((1U << schema.tag_bits()) - 1);
    if (tag < schema.targets.size()) token.table = schema.targets[tag];
    if (token.table == Table::kNone) Fail(where, "tag {} names no table", tag);
  }
  if (token.row > RowCount(token.table)) {
    Fail(where, std::string(SchemaOf(token.table).name) + " has no row {}", token.row);
  }
  return token;
}

// The Ptr table that lists go through to reach `table`, if this image has one.
Table Tables::PointersTo(Table table) const {
  const auto if_present = [&](Table ptr) { return RowCount(ptr) > 0 ? ptr : Table::kNone; };
  switch (table) {
    case Table::kField:
      return if_present(Table::kFieldPtr);
    case Table::kMethodDef:
      return if_present(Table::kMethodPtr);
    case Table::kParam:
      return if_present(Table::kParamPtr);
    case Table::kEvent:
      return if_present(Table::kEventPtr);
    case Table::kProperty:
      return if_present(Table::kPropertyPtr);
    default:
      return Table::kNone;
  }
}

// One past the last position that `list` can name.
uint32_t Tables::ListEnd(Column list) const {
  const Table members = list.schema().target;
  const Table pointers = PointersTo(members);
  return RowCount(pointers == Table::kNone ? members : pointers) + 1;
}

// Null also means the end: with 65,535 members, the position after them wraps in two bytes.
uint32_t Tables::ListStart(Column list, uint32_t row) const {
  const uint32_t start = row > RowCount(list.table) ? 0 : Cell(list, row);
  return start == 0 ? ListEnd(list) : start;
}

RowSet Tables::ListAt(Column list, uint32_t row) const {
  const uint32_t first = Cell(list, row);
  if (first == 0) return {};
  const uint32_t end = ListStart(list, row + 1);
  if (end > ListEnd(list)) Fail(Locate(list, row), "the list ends at {}, past its table", end);
  if (first > end) Fail(Locate(list, row), "the list starts at {}, after its end", first);
  return {.first = first, .size = end - first, .pointers = PointersTo(list.schema().target)};
}

uint32_t Tables::ListOwner(Column list, uint32_t member) const {
  const Table members = list.schema().target;
  uint32_t position = member;
  if (const Table pointers = PointersTo(members); pointers != Table::kNone) {
    const RowSet entries = Find({pointers, 0}, {members, member});
    position = entries.size == 0 ? 0 : RowOf(entries, 0);
  }
  const uint32_t next = Bisect(1, RowCount(list.table) + 1,
                               [&](uint32_t row) { return ListStart(list, row) <= position; });
  if (next == 1) Fail({SchemaOf(members).name, member}, "has no owner");
  return next - 1;
}

RowSet Tables::Find(Column key, Token parent) const {
  const uint32_t* order = LayoutOf(key.table).is_sorted ? nullptr : SortedRows(key);
  const RowSet all{.size = RowCount(key.table), .order = order};
  const uint32_t wanted = Encode(key.schema(), parent);
  const auto key_at = [&](uint32_t i) { return Cell(key, RowOf(all, i)); };

  const uint32_t begin = Bisect(0, all.size, [&](uint32_t i) { return key_at(i) < wanted; });
  // Most parents have no such rows or very few, so gallop before bisecting again.
  uint32_t reach = 0;
  while (reach < all.size - begin && key_at(begin + reach) == wanted) reach = 2 * reach + 1;
  const uint32_t end = Bisect(begin, std::min(begin + reach, all.size),
                              [&](uint32_t i) { return key_at(i) == wanted; });
  return {.first = begin + 1, .size = end - begin, .order = order};
}

// The rows in the order that a sorted table would have. Takes four bytes for each row.
const uint32_t* Tables::SortedRows(Column key) const {
  SortedOrder& order = orders_[static_cast<size_t>(key.table)];
  std::call_once(order.once, [&] {
    constexpr Column kNumber = ColumnOf(Table::kGenericParam, "Number");
    const auto rank = [&](uint32_t row) {
      return std::pair(Cell(key, row), key.table == kNumber.table ? Cell(kNumber, row) : row);
    };
    order.rows.resize(RowCount(key.table));
    std::iota(order.rows.begin(), order.rows.end(), 1);
    std::ranges::stable_sort(order.rows, [&](uint32_t a, uint32_t b) { return rank(a) < rank(b); });
  });
  return order.rows.data();
}

}  // namespace zmeta::metadata
