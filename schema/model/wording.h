// In the default dialect an enum's constant is a mere integer. So where one overload takes an enum
// and another does not, only the way in which a script has written the argument tells which it
// means.
#pragma once

#include <string>

#include "schema/model/short_list.h"
#include "schema/model/signature.h"

namespace zmeta {

struct Wording {
  enum class Kind : uint8_t {
    kNumber,    // A numeral, or arithmetic.
    kConstant,  // A constant of `enumeration`, or several joined by `|`.
    kOther,
  };

  // Whether an argument that is written so may be passed as that type, which may be null.
  bool Allows(const Type* place) const;

  Kind kind = Kind::kOther;
  Type* enumeration = nullptr;
};

inline bool IsEnum(const Type* type) { return type != nullptr && type->kind == TypeKind::Enum; }

// What the overloads that fit a call take one of its numbers as.
struct Contest {
  // It ignores null.
  void Add(Type* place);

  bool Offers(Type* enumeration) const;
  // Whether the wording matters.
  bool is_open() const { return enums.size() > (has_other ? 0 : 1); }
  bool IsSettledBy(const Wording& wording) const;

  ShortList<Type*, 4> enums;
  bool has_other = false;
  bool has_integer = false;
  bool has_real = false;
};

// The error for an argument that does not settle its contest. It says how to choose, and a list of
// keys should follow.
std::string ExplainUnclear(size_t position, DialectName dialect);

}  // namespace zmeta
