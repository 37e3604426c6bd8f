#include "builder/planner/member.h"

#include <bit>

#include "builder/planner/assemblies/type_directory.h"
#include "platform/text.h"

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
    throw Unbindable("its ", attribute.type_name().name, " has the wrong arguments");
  }
  return arguments;
}

Constant ReadDecimal(const metadata::CustomAttribute& attribute) {
  enum Argument { kScale, kSign, kHigh, kMiddle, kLow, kCount };
  constexpr uint32_t kMaxScale = 28;
  const auto arguments = ArgumentsOf(attribute, kCount);
  const auto word = [&](Argument which) { return static_cast<uint32_t>(arguments[which].integer); };
  if (word(kScale) > kMaxScale) throw Unbindable("its default value is not a decimal");
  const uint32_t flags = word(kScale) << 16 | (word(kSign) != 0 ? 1U << 31 : 0);
  const uint32_t layout[] = {flags, word(kHigh), word(kLow), word(kMiddle)};
  return FromBytes(TypeKind::Decimal, layout);
}

std::string ReadString(std::span<const uint8_t> little_endian_units) {
  std::u16string units(little_endian_units.size() / 2, 0);
  std::copy_n(little_endian_units.data(), units.size() * 2,
              reinterpret_cast<uint8_t*>(units.data()));
  std::string buffer;
  return std::string(ToUtf8(units, buffer));
}

}  // namespace

Constant ReadConstant(const metadata::Constant& row) {
  const metadata::ConstantValue value = row.value();
  if (value.is_null()) return {};
  const TypeKind kind = KindOfPrimitive(value.type);
  if (kind == TypeKind::String) return {kind, 0, ReadString(value.utf16)};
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
