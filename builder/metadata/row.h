#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "builder/metadata/tables.h"

namespace zmeta::metadata {

class CustomAttribute;

// A sequence of typed rows. Iterators refer to it, and must not outlive it.
template <typename T>
class Rows {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = T;

    Iterator(const Rows& rows, uint32_t i) : rows_(&rows), i_(i) {}

    T operator*() const { return (*rows_)[i_]; }
    Iterator& operator++() {
      ++i_;
      return *this;
    }
    bool operator==(const Iterator& other) const { return i_ == other.i_; }

   private:
    const Rows* rows_;
    uint32_t i_;
  };

  Rows(const Tables& tables, const RowSet& set) : tables_(&tables), set_(set) {}

  uint32_t size() const { return set_.size; }
  bool empty() const { return set_.size == 0; }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size()}; }

  // Counts from zero. The index may come from the file: one past the end is damage.
  T operator[](uint32_t i) const {
    if (i >= size()) Fail({SchemaOf(T::kTable).name}, "the list has no entry {}", i);
    return T(*tables_, tables_->RowOf(set_, i));
  }

  std::optional<T> first() const { return empty() ? std::nullopt : std::optional((*this)[0]); }

 private:
  const Tables* tables_;
  RowSet set_;
};

// The base of the typed rows: two words, passed by value and valid as long as the image is.
// Accessors read the file on each call.
template <Table kTableOfRow>
class Row {
 public:
  static constexpr Table kTable = kTableOfRow;

  Row(const Tables& tables, uint32_t row) : tables_(&tables), row_(row) {}

  uint32_t row() const { return row_; }
  Token token() const { return {kTable, row_}; }

  Rows<CustomAttribute> custom_attributes() const {
    constexpr Column kParent = ColumnOf(Table::kCustomAttribute, "Parent");
    static_assert(kParent.schema().TagOf(kTable).has_value(), "this table takes no attributes");
    return {*tables_, tables_->Find(kParent, token())};
  }

  friend bool operator==(const Row&, const Row&) = default;

 protected:
  // A column's name, looked up while compiling. Clang 14 crashes if this derives from Column.
  template <Table kOwner>
  struct Named {
    // NOLINTBEGIN(google-explicit-constructor)
    consteval Named(const char* name) : column(ColumnOf(kOwner, name)) {}
    operator Column() const { return column; }
    // NOLINTEND(google-explicit-constructor)

    Column column;
  };
  using OwnColumn = Named<kTableOfRow>;

  const Tables& tables() const { return *tables_; }
  Location location() const { return {SchemaOf(kTable).name, row_}; }

  uint16_t U16At(OwnColumn column) const { return static_cast<uint16_t>(U32At(column)); }
  uint32_t U32At(OwnColumn column) const { return tables_->Cell(column, row_); }
  std::string_view StringAt(OwnColumn column) const { return tables_->StringAt(column, row_); }
  Guid GuidAt(OwnColumn column) const { return tables_->GuidAt(column, row_); }
  ByteReader BlobAt(OwnColumn column) const { return tables_->BlobAt(column, row_); }
  Token TokenAt(OwnColumn column) const { return tables_->TokenAt(column, row_); }
  Token OptionalTokenAt(OwnColumn column) const { return tables_->OptionalTokenAt(column, row_); }

  template <typename T>
  Rows<T> ListAt(OwnColumn list) const {
    return {*tables_, tables_->ListAt(list, row_)};
  }

  // The rows of T whose `key` names this row.
  template <typename T>
  Rows<T> Children(Named<T::kTable> key) const {
    return {*tables_, tables_->Find(key, token())};
  }

  // The row of T whose `list` holds this row.
  template <typename T>
  T Owner(Named<T::kTable> list) const {
    return T(*tables_, tables_->ListOwner(list, row_));
  }

 private:
  const Tables* tables_;
  uint32_t row_;
};

}  // namespace zmeta::metadata
