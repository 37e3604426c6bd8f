#include "builder/planner/assemblies/row_spelling.h"

#include <optional>
#include <utility>

#include "schema/spelling.h"

namespace zmeta::planner {
namespace {

using metadata::ElementType;
using metadata::MethodDef;
using metadata::Table;
using metadata::TypeSig;

// Two bytes of a signature can stand for a name of any length.
constexpr size_t kMaxSpelling = 1 << 20;

class Speller {
 public:
  // Generic parameters get their names from `method`; without one they are numbered.
  Speller(const metadata::Image& image, std::optional<MethodDef> method)
      : image_(image), method_(method) {}

  std::string List(const metadata::SigList<TypeSig>& types) const {
    std::string text;
    const char* separator = "";
    for (const TypeSig& type : types) {
      text += std::exchange(separator, ",") + Type(type);
      if (text.size() > kMaxSpelling) metadata::Fail({"a signature"}, "its names exceed 1 MiB");
    }
    return text;
  }

  std::string Type(const TypeSig& type) const {
    switch (type.kind()) {
      case ElementType::kClass:
      case ElementType::kValueType:
        return FullNameOf(image_, type.definition());
      case ElementType::kGenericInst:
        return Concat(FullNameOf(image_, type.definition()), "[", List(type.arguments()), "]");
      case ElementType::kSzArray:
        return Type(type.element()) + SpellRank(fb::TypeKind::Vector, 1);
      case ElementType::kArray:
        return Type(type.element()) + SpellRank(fb::TypeKind::Array, type.rank());
      case ElementType::kPtr:
        return Type(type.element()) + '*';
      case ElementType::kByRef:
      case ElementType::kPinned:
        return Type(type.element()) + '&';
      case ElementType::kFnPtr:
        return method_ ? "System.IntPtr" : Method(type.method());
      case ElementType::kTypedByRef:
        return "System.TypedReference";
      case ElementType::kVar:
      case ElementType::kMVar:
        return GenericParameter(type.kind() == ElementType::kVar, type.number());
      default:
        return std::string(NameOfKind(KindOfPrimitive(type.kind())));
    }
  }

  std::string Method(const metadata::MethodSig& signature) const {
    return Concat(signature.has_this() ? "instance`" : "static`",
                  std::to_string(signature.generic_parameter_count()), "(",
                  List(signature.parameters()), ")", Type(signature.return_type()));
  }

 private:
  std::string GenericParameter(bool of_type, uint32_t number) const {
    if (method_) {
      const auto rows =
          of_type ? method_->declaring_type().generic_params() : method_->generic_params();
      if (number < rows.size()) return std::string(rows[number].name());
    }
    return (of_type ? "!" : "!!") + std::to_string(number);
  }

  const metadata::Image& image_;
  std::optional<MethodDef> method_;
};

}  // namespace

std::string SpellParameters(const metadata::Image& image, MethodDef method) {
  return Concat("(", Speller(image, method).List(method.signature().parameters()), ")");
}

std::string SpellType(const metadata::Image& image, const TypeSig& type) {
  return Speller(image, std::nullopt).Type(type);
}

std::string DescribeMember(const Definition& type, metadata::Token member) {
  const metadata::Image& image = type.assembly->image();
  switch (member.table) {
    case Table::kField:
      return Concat(type.full_name, ".", image.Get<metadata::Field>(member).name());
    case Table::kProperty:
      return Concat(type.full_name, ".", image.Get<metadata::Property>(member).name());
    case Table::kMethodDef: {
      const auto method = image.Get<MethodDef>(member);
      const uint32_t arity = method.signature().generic_parameter_count();
      return Concat(type.full_name, ".", method.name(),
                    arity > 0 ? "`" + std::to_string(arity) : "", SpellParameters(image, method));
    }
    default:
      return type.full_name;
  }
}

std::string IdentifyMember(const metadata::Image& image, metadata::Token field_or_method) {
  const Speller speller(image, std::nullopt);
  if (field_or_method.table == Table::kField) {
    const auto field = image.Get<metadata::Field>(field_or_method);
    return Concat(field.name(), field.is_static() ? " static " : " instance ",
                  speller.Type(field.signature()));
  }
  const auto method = image.Get<MethodDef>(field_or_method);
  return Concat(method.name(), " ", speller.Method(method.signature()));
}

}  // namespace zmeta::planner
