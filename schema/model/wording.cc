#include "schema/model/wording.h"

#include <algorithm>

#include "platform/error.h"

namespace zmeta {
namespace {

bool IsReal(const Type& type) {
  return type.kind >= TypeKind::Single && type.kind <= TypeKind::Decimal;
}

}  // namespace

bool Wording::Allows(const Type* place) const {
  if (kind == Kind::kOther || place == nullptr) return true;
  if (IsEnum(place)) return place == enumeration;
  return kind == Kind::kNumber || !(IsInteger(place->kind) || IsReal(*place));
}

void Contest::Add(Type* place) {
  if (IsEnum(place)) {
    if (!Offers(place)) enums.push_back(place);
  } else if (place != nullptr) {
    has_other = true;
    has_real |= IsReal(*place);
    has_integer |= IsInteger(place->kind);
  }
}

bool Contest::Offers(Type* enumeration) const {
  return std::find(enums.begin(), enums.end(), enumeration) != enums.end();
}

bool Contest::IsSettledBy(const Wording& wording) const {
  // Against only `object` or a conversion, the enum wins unless the argument is plainly another
  // thing.
  const bool has_favourite = enums.size() == 1 && !has_integer && !has_real;
  return !is_open() || has_favourite || Offers(wording.enumeration) ||
         (wording.kind == Wording::Kind::kNumber && has_other);
}

std::string ExplainUnclear(size_t position, DialectName dialect) {
  return Concat("argument ", position + 1, " does not show which overload it means. ",
                dialect == DialectName::kXLua
                    ? "Pass a constant of the enum, or its __CastFrom(x)."
                    : "For an enum, write one of its constants, or zlua.box(TheEnum, x). For a "
                      "number, write a numeral, or x + 0.",
                " Or call an overload by its key:");
}

}  // namespace zmeta
