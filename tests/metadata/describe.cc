#include "tests/metadata/describe.h"

#include <sstream>

namespace zmeta::metadata {
namespace {

using enum ElementType;

const char* Keyword(ElementType type) {
  // clang-format off
  switch (type) {
    case kVoid: return "void";
    case kBoolean: return "bool";
    case kChar: return "char";
    case kI1: return "sbyte";
    case kU1: return "byte";
    case kI2: return "short";
    case kU2: return "ushort";
    case kI4: return "int";
    case kU4: return "uint";
    case kI8: return "long";
    case kU8: return "ulong";
    case kR4: return "float";
    case kR8: return "double";
    case kI: return "nint";
    case kU: return "nuint";
    case kString: return "string";
    case kObject: return "object";
    case kTypedByRef: return "typedref";
    case kSystemType: return "type";
    default: return "?";
  }
  // clang-format on
}

struct MetAnEnum {};

class Printer {
 public:
  explicit Printer(const Image* image) : image_(image) {}

  template <typename T>
  std::string Text(const T& item) {
    Print(item);
    return out_.str();
  }

 private:
  template <typename List>
  void PrintList(const char* open, const List& items, const char* close) {
    out_ << open;
    const char* separator = "";
    for (const auto& item : items) {
      out_ << separator;
      Print(item);
      separator = ", ";
    }
    out_ << close;
  }

  template <typename T>
  void Print(const std::optional<T>& item) {
    if (item) Print(*item);
  }

  void Print(const TypeName& name) { out_ << name.name_space << '.' << name.name; }

  void Print(Token token) {
    switch (token.table) {
      case Table::kTypeSpec:
        return Print(image_->Get<TypeSpec>(token).signature());
      case Table::kMemberRef:
        out_ << image_->Get<MemberRef>(token).name();
        return;
      case Table::kMethodDef:
        out_ << image_->Get<MethodDef>(token).name();
        return;
      case Table::kAssemblyRef:
        out_ << image_->Get<AssemblyRef>(token).name();
        return;
      default:
        out_ << image_->NameOf(token).name;
    }
  }

  void Print(const TypeSig& type) {
    for (const Modifier& modifier : type.modifiers()) {
      out_ << (modifier.is_required ? "modreq(" : "modopt(") << modifier.name.name << ") ";
    }
    switch (type.kind()) {
      case kClass:
      case kValueType:
      case kGenericInst:
        if (type.is_value_type()) out_ << "struct ";
        Print(type.definition());
        if (type.kind() == kGenericInst) PrintList("<", type.arguments(), ">");
        return;
      case kVar:
      case kMVar:
        out_ << (type.kind() == kVar ? "!" : "!!") << type.number();
        return;
      case kPtr:
        return PrintSuffixed(type, "*");
      case kByRef:
        return PrintSuffixed(type, "&");
      case kSzArray:
        return PrintSuffixed(type, "[]");
      case kPinned:
        return PrintSuffixed(type, " pinned");
      case kArray:
        return PrintSuffixed(type, "[rank " + std::to_string(type.rank()) + "]");
      case kFnPtr:
        out_ << "method ";
        return Print(type.method());
      default:
        out_ << Keyword(type.kind());
    }
  }

  void PrintSuffixed(const TypeSig& type, std::string_view suffix) {
    Print(type.element());
    out_ << suffix;
  }

  void Print(const MethodSig& method) {
    if (method.has_this()) out_ << "instance ";
    Print(method.return_type());
    PrintList("(", method.parameters(), ")");
  }

  void Print(const AttributeValue& value) {
    if (value.is_null) {
      out_ << "null";
    } else if (value.type == kSzArray) {
      PrintList("[", value.elements, "]");
    } else {
      out_ << (value.enum_type ? "enum " : "") << Keyword(value.type) << ' ';
      if (value.type == kString || value.type == kSystemType) {
        out_ << value.text;
      } else if (value.type == kR4 || value.type == kR8) {
        out_ << value.real;
      } else {
        out_ << value.integer;
      }
    }
  }

  void Print(const NamedArgument& argument) {
    out_ << (argument.is_field ? "field " : "property ") << argument.name << " = ";
    Print(argument.value);
  }

  void Print(const AttributeArguments& arguments) {
    PrintList("(", arguments.fixed, ")");
    if (!arguments.named.empty()) PrintList(" {", arguments.named, "}");
  }

  void Print(CustomAttribute attribute) {
    Print(attribute.type_name());
    try {
      Print(attribute.DecodeArguments([](const EnumType&) -> ElementType { throw MetAnEnum(); }));
    } catch (const MetAnEnum&) {
      out_ << "(...)";
    }
  }

  void Print(Constant constant) {
    const ConstantValue value = constant.value();
    out_ << " = " << Keyword(value.type) << value.integer << value.real << AsText(value.utf16);
  }

  template <typename T>
  void PrintHeading(T row) {
    out_ << '\n' << row.name();
    if constexpr (requires { row.flags(); }) out_ << ' ' << row.flags();
    PrintList(" [", row.custom_attributes(), "] ");
  }

  void Print(InterfaceImpl impl) { Print(impl.interface_type()); }
  void Print(GenericParamConstraint constraint) { Print(constraint.constraint()); }
  void Print(TypeSpec type) { Print(type.signature()); }

  void Print(GenericParam param) {
    PrintHeading(param);
    PrintList(":", param.constraints(), "");
  }

  void Print(Field field) {
    PrintHeading(field);
    Print(field.signature());
    Print(field.constant());
  }

  void Print(Param param) {
    PrintHeading(param);
    out_ << param.sequence();
    Print(param.constant());
  }

  void Print(MethodDef method) {
    PrintHeading(method);
    Print(method.declaring_type().name());
    Print(method.signature());
    PrintList("<", method.generic_params(), ">");
    PrintList("(", method.params(), ")");
  }

  void Print(MethodSemantics accessor) { out_ << accessor.semantics() << accessor.method().name(); }

  void Print(Property property) {
    PrintHeading(property);
    Print(property.signature());
    PrintList("{", property.accessors(), "}");
  }

  void Print(Event event) {
    PrintHeading(event);
    PrintList("{", event.accessors(), "}");
  }

  void Print(MemberRef member) {
    Print(member.parent());
    out_ << member.name();
  }

  void Print(TypeDef type) {
    out_ << '\n' << type.flags();
    for (std::optional<TypeDef> part = type; part; part = part->enclosing_type()) {
      Print(part->name());
    }
    Print(type.extends());
    PrintList("[", type.custom_attributes(), "]");
    PrintList("<", type.generic_params(), ">");
    PrintList(":", type.interfaces(), "");
    PrintList("{", type.fields(), "}");
    PrintList("{", type.methods(), "}");
    PrintList("{", type.properties(), "}");
    PrintList("{", type.events(), "}");
  }

  void Print(TypeRef type) {
    Print(type.resolution_scope());
    Print(type.name());
  }

  void Print(ExportedType type) {
    Print(type.implementation());
    Print(type.name());
  }

  void Print(AssemblyRef reference) { PrintHeading(reference); }

  void Print(const Image& image) {
    PrintHeading(image.assembly());
    out_ << image.module().name() << AsText(image.module().mvid());
    PrintList("\n", image.All<AssemblyRef>(), "");
    PrintList("\n", image.All<TypeRef>(), "");
    PrintList("\n", image.All<TypeSpec>(), "");
    PrintList("\n", image.All<MemberRef>(), "");
    PrintList("\n", image.All<ExportedType>(), "");
    PrintList("\n", image.All<TypeDef>(), "");
  }

  const Image* image_;
  std::ostringstream out_;
};

}  // namespace

std::string Describe(const Image& image, const TypeSig& type) { return Printer(&image).Text(type); }

std::string Describe(const Image& image, const MethodSig& method) {
  return Printer(&image).Text(method);
}

std::string Describe(const AttributeArguments& arguments) {
  return Printer(nullptr).Text(arguments);
}

std::string Describe(const Image& image) { return Printer(&image).Text(image); }

}  // namespace zmeta::metadata
