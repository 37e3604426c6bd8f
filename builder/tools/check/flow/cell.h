// A place that scripts can store into from anywhere, such as a table's field or a function's
// parameter.
//
// The order of statements is ignored. A walk over the scripts reads what the walk before it has
// stored, so a value is followed one step further by each.
#pragma once

#include <vector>

#include "builder/tools/check/flow/value.h"

namespace zmeta::check {

// What a number of values have in common. Nil and `false` stand for "not yet", and do not count.
class Join {
 public:
  void Add(const Value& value);
  // Unknown if they differ, and a guess if some are unknown.
  Value Result() const;

 private:
  Value known_;
  bool has_conflict_ = false;
  bool has_unknown_ = false;
};

class Cell {
 public:
  // Until a walk has ended, what was stored so far is a guess.
  Value Read() const { return is_settled_ ? settled_ : stored_.Result().AsGuessIf(true); }
  bool is_used() const { return is_used_; }

 private:
  friend class Cells;

  Value settled_;
  Join stored_;
  bool is_used_ = false;
  bool is_settled_ = false;
};

class Cells {
 public:
  // The cell must not move from now on.
  void Store(Cell& cell, const Value& value);
  // Ends a walk. Returns whether any cell has changed.
  bool Settle();

 private:
  std::vector<Cell*> used_;
};

}  // namespace zmeta::check
