#include "builder/planner/constant.h"

#include <bit>
#include <vector>

#include "builder/planner/assemblies/error.h"
#include "builder/planner/assemblies/type_directory.h"
#include "builder/planner/assemblies/unicode.h"

namespace zmeta::planner {
namespace {

using fb::TypeKind;

template <typename T>
Constant FromBytes(TypeKind kind, const T& value) {
  return {kind, 0, std::string(reinterpret_cast<const char*>(&value), sizeof value)};
}

std::vector<metadata::AttributeValue> ArgumentsOf(const metadata::CustomAttribute& attribute,
                                                  size_t count) {
  std::vector<metadata::AttributeValue> arguments = attribute.DecodeArguments().fixed;
  if (arguments.size() != count) {
    throw Unbindable({"its ", attribute.type_name().name, " has the wrong arguments"});
  }
  return arguments;
}

Constant ReadDecimal(const metadata::CustomAttribute& attribute) {
  enum Argument { kScale, kSign, kHigh, kMiddle, kLow, kCount };
  constexpr uint32_t kMaxScale = 28;
  const auto arguments = ArgumentsOf(attribute, kCount);
  const auto word = [&](Argument which) { return static_cast<uint32_t>(arguments[which].integer); };
  if (word(kScale) > kMaxScale) throw Unbindable({"its default value is not a decimal"});
  const uint32_t flags = word(kScale) << 16 | (word(kSign) != 0 ? 1U << 31 : 0);
  const uint32_t layout[] = {flags, word(kHigh), word(kLow), word(kMiddle)};
  return FromBytes(TypeKind::Decimal, layout);
}

}  // namespace

Constant ReadConstant(const metadata::Constant& row) {
  const metadata::ConstantValue value = row.value();
  if (value.is_null()) return {};
  const TypeKind kind = KindOfPrimitive(value.type);
  if (kind == TypeKind::String) return {kind, 0, Utf16ToUtf8(value.utf16)};
  const bool is_real = kind == TypeKind::Single || kind == TypeKind::Double;
  return {kind,
          is_real ? std::bit_cast<uint64_t>(value.real) : static_cast<uint64_t>(value.integer),
          {}};
}

Constant ReadDefaultValue(const metadata::Param& parameter, const Attributes& attributes) {
  if (attributes.decimal_constant) return ReadDecimal(*attributes.decimal_constant);
  if (attributes.date_time_constant) {
    return FromBytes(TypeKind::Struct, ArgumentsOf(*attributes.date_time_constant, 1)[0].integer);
  }
  const auto row = parameter.constant();
  return row ? ReadConstant(*row) : Constant{};
}

}  // namespace zmeta::planner
