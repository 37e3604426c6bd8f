#include "schema/spelling.h"

#include <utility>

namespace zmeta {
namespace {

using fb::TypeKind;

// Shared arguments let a few references stand for a name of any length.
constexpr size_t kMaxSpelling = size_t{1} << 16;

std::vector<std::string> NamesOf(const Plan& plan,
                                 std::span<const fb::GenericParameter> parameters) {
  std::vector<std::string> names;
  for (const auto& parameter : parameters) names.emplace_back(plan.string(parameter.name()));
  return names;
}

// A spelling goes piece by piece to one of these two. It stops when `Add` returns false.

struct Writer {
  bool Add(std::string_view piece) {
    text += piece;
    return true;
  }
  size_t size() const { return text.size(); }

  std::string text;
};

struct Comparer {
  bool Add(std::string_view piece) {
    if (!expected.substr(matched).starts_with(piece)) return false;
    matched += piece.size();
    return true;
  }
  size_t size() const { return matched; }

  std::string_view expected;
  size_t matched = 0;
};

// `start` is the sink's size when the outermost type began.
bool AddType(const Plan& plan, uint32_t index, const GenericNames& names, int depth, size_t start,
             auto& sink) {
  if (depth > kMaxTypeNesting || sink.size() - start > kMaxSpelling) {
    plan.file().FailAsInvalid("a type nests too deeply");
  }
  const fb::TypeRef& ref = plan.type_ref(index);
  switch (ref.kind()) {
    case TypeKind::Vector:
    case TypeKind::Array:
    case TypeKind::Pointer:
      return AddType(plan, ref.index(), names, depth + 1, start, sink) &&
             sink.Add(ref.kind() == TypeKind::Pointer ? "*" : SpellRank(ref.kind(), ref.rank()));
    case TypeKind::FunctionPointer:
      return sink.Add("System.IntPtr");
    case TypeKind::TypeParameter:
    case TypeKind::MethodParameter: {
      const auto& known = ref.kind() == TypeKind::TypeParameter ? names.of_type : names.of_method;
      if (ref.index() >= known.size()) plan.file().FailAsInvalid("a generic parameter is unknown");
      return sink.Add(known[ref.index()]);
    }
    default:
      if (!sink.Add(plan.string(ref.name()))) return false;
      std::string_view separator = "[";
      for (const uint32_t argument : plan.list(ref.arguments())) {
        if (!sink.Add(std::exchange(separator, ",")) ||
            !AddType(plan, argument, names, depth + 1, start, sink)) {
          return false;
        }
      }
      return separator == "[" || sink.Add("]");
  }
}

bool AddKey(const Plan& plan, const fb::Member& member, const GenericNames& names, auto& sink) {
  if (!sink.Add(plan.string(member.name())) ||
      (member.generic_arity() > 0 && !sink.Add('`' + std::to_string(member.generic_arity()))) ||
      !sink.Add("(")) {
    return false;
  }
  std::string_view separator;
  for (const fb::Parameter& parameter : plan.parameters(member)) {
    if (!sink.Add(std::exchange(separator, ",")) ||
        !AddType(plan, parameter.type(), names, 0, sink.size(), sink) ||
        (Has(parameter, fb::ParameterFlags::ByRef) && !sink.Add("&"))) {
      return false;
    }
  }
  return sink.Add(")");
}

}  // namespace

GenericNames DeclaredNames(const Plan& plan, const fb::Type& type, const fb::Member* member) {
  GenericNames names{NamesOf(plan, plan.generic_parameters(type)), {}};
  if (member != nullptr) names.of_method = NamesOf(plan, plan.generic_parameters(*member));
  return names;
}

std::string SpellType(const Plan& plan, uint32_t type_ref, const GenericNames& names) {
  Writer writer;
  AddType(plan, type_ref, names, 0, 0, writer);
  return std::move(writer.text);
}

std::string SpellRank(TypeKind kind, uint32_t rank) {
  if (kind == TypeKind::Vector) return "[]";
  return rank == 1 ? "[*]" : "[" + std::string(rank - 1, ',') + "]";
}

std::string SpellSignatureKey(const Plan& plan, const fb::Member& member,
                              const GenericNames& names) {
  Writer writer;
  AddKey(plan, member, names, writer);
  return std::move(writer.text);
}

bool HasSignatureKey(const Plan& plan, const fb::Member& member, const GenericNames& names,
                     std::string_view key) {
  Comparer comparer{key};
  return AddKey(plan, member, names, comparer) && comparer.matched == key.size();
}

}  // namespace zmeta
