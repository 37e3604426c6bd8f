#include "builder/tools/check/flow/cell.h"

#include <utility>

namespace zmeta::check {
namespace {

// A number or a string in a variable is seldom the only one that it will hold.
bool IsWorthFollowing(const Value& value) {
  if (value.is(ValueKind::kLibrary)) return IsLibraryTable(value.text);
  return value.kind > ValueKind::kLibrary || value.table != nullptr || value.function != nullptr;
}

}  // namespace

void Join::Add(const Value& value) {
  if (value.is(ValueKind::kNil) || (value.is(ValueKind::kBoolean) && value.text == "false")) return;
  if (!IsWorthFollowing(value)) {
    has_unknown_ = true;
    return;
  }
  Value held = value;
  has_unknown_ |= std::exchange(held.is_guess, false);
  held.is_temporary = false;
  held.may_be_nil = true;
  held.unworded.reset();
  const bool may_have_more = std::exchange(held.may_have_more, known_.may_have_more);
  has_conflict_ |= !known_.is(ValueKind::kUnknown) && known_ != held;
  known_ = held;
  known_.may_have_more |= may_have_more;
}

Value Join::Result() const { return has_conflict_ ? Value{} : known_.AsGuessIf(has_unknown_); }

void Cells::Store(Cell& cell, const Value& value) {
  if (!std::exchange(cell.is_used_, true)) used_.push_back(&cell);
  cell.stored_.Add(value);
}

bool Cells::Settle() {
  bool has_changed = false;
  for (Cell* cell : used_) {
    const Value result = std::exchange(cell->stored_, {}).Result();
    has_changed |= std::exchange(cell->settled_, result) != result;
    cell->is_settled_ = true;
  }
  return has_changed;
}

}  // namespace zmeta::check
