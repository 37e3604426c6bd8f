#include "runtime/binding/constants.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "platform/error.h"
#include "runtime/host/reflection.h"

namespace zmeta {
namespace {

using host::Object;

// The types whose constants are numbers. IntPtr's have no fixed size.
bool IsScalar(const Type& type) {
  const TypeKind storage = type.record->storage();
  return NamesDefinition(type.kind) && IsPrimitive(storage) && storage != TypeKind::IntPtr &&
         storage != TypeKind::UIntPtr;
}

// `actual` is a value of the constant's kind, with zeros above it.
bool IsSameScalar(const fb::Constant& planned, uint64_t actual) {
  const uint64_t bits = BitsOf(planned);
  const auto is_same_real = [&](double real) {
    return host::Load<uint64_t>(&real) == bits ||
           (std::isnan(real) && std::isnan(host::Load<double>(&bits)));
  };
  switch (planned.kind()) {
    case TypeKind::Single:
      return is_same_real(host::Load<float>(&actual));
    case TypeKind::Double:
      return is_same_real(host::Load<double>(&actual));
    case TypeKind::Boolean:
      return (actual != 0) == (bits != 0);
    case TypeKind::SByte:
      return actual == static_cast<uint8_t>(bits);
    case TypeKind::Int16:
      return actual == static_cast<uint16_t>(bits);
    case TypeKind::Int32:
      return actual == static_cast<uint32_t>(bits);
    default:
      return actual == bits;
  }
}

bool IsSameString(const Plan& plan, const fb::Constant& planned, host::Handle actual) {
  if (*actual == nullptr) return planned.kind() == TypeKind::Void;
  if (planned.kind() != TypeKind::String) return false;
  const std::string_view text = plan.bytes(planned);
  const std::string actual_text = host::TextOf(actual);
  // HybridCLR shows a constant only up to its first NUL.
  return actual_text == text || actual_text == text.substr(0, text.find('\0'));
}

bool FieldAgrees(Binder& binder, Type& owner, const fb::Member& record,
                 const fb::Constant& planned) {
  host::Host& host = binder.host();
  host::Class* klass = binder.FindClass(owner);
  if (klass == nullptr) return true;
  const host::FieldSummary field = host.FindField(klass, owner.plan().string(record.name()).data());
  if (field.field == nullptr) return true;
  if (!field.is_static) return false;
  // `pairs` also lists an enum that is nested in a generic definition. Its constants have the
  // enum's own type, which cannot be resolved without type arguments.
  Type& type = owner.is_open() ? owner : binder.ResolveIn(owner, record.type());
  if (!owner.is_open() && field.type.klass != binder.FindClass(type)) return false;

  if (type.kind == TypeKind::String) {
    Object* text = nullptr;
    host.ReadStatic(field.field, &text);
    return IsSameString(owner.plan(), planned, &text);
  }
  if (!IsScalar(type)) return true;
  uint64_t actual = 0;
  host.ReadStatic(field.field, &actual);
  return IsSameScalar(planned, actual);
}

// IL2CPP decodes all of a method's defaults at once, each as if it had exactly its parameter's
// type. It aborts or makes up an object for a nullable enum, and for `[DefaultParameterValue(5)]
// object`.
bool CanBeDecoded(const Plan& plan, const Parameter& parameter) {
  if (!parameter.has_default()) return true;
  const Type& type = Unlifted(*parameter.type);
  if (&type != parameter.type && type.kind == TypeKind::Enum) return false;
  const TypeKind kind = plan.constant(parameter.record->default_value()).kind();
  return !(IsPrimitive(kind) || kind == TypeKind::String) || kind == type.record->storage();
}

// Reads ParameterInfo's own field, because the linker often removes the property. False if the
// host has no way to tell.
bool ReadDefaultObject(host::Host& host, host::Method* method, size_t position, Object** value) {
  host::Class* method_base = host.FindCoreClass("System.Reflection", "MethodBase");
  host::Class* parameter_info = host.FindCoreClass("System.Reflection", "ParameterInfo");
  if (method_base == nullptr || parameter_info == nullptr) return false;
  host::Method* get_parameters = host::FindMethod(host, method_base, "GetParameters", 0);
  const host::FieldSummary field = host.FindField(parameter_info, "DefaultValueImpl");
  if (get_parameters == nullptr || field.field == nullptr) return false;

  Object* reflected = nullptr;
  Object* parameters = nullptr;
  Object* parameter = nullptr;
  host.MethodObject(method, &reflected);
  std::array<void*, 1> arguments{&reflected};
  if (!host.PrepareOverride(get_parameters, &reflected)(arguments.data(), &parameters) ||
      position >= host::ArrayLength(parameters)) {
    return false;
  }
  host.Pin(reinterpret_cast<host::Handle>(host::ArrayElements(parameters)) + position, &parameter);
  host.Pin(reinterpret_cast<host::Handle>(host::BytesOf(parameter) + field.offset), value);
  host::KeepPinned(parameters);
  host::KeepPinned(parameter);
  return true;
}

bool DefaultAgrees(Binder& binder, const Member& member, host::Method* method,
                   const Parameter& parameter, const fb::Constant& planned) {
  host::Host& host = binder.host();
  const std::span<const Parameter> all = member.signature->parameters;
  const Type& type = Unlifted(*parameter.type);
  const auto can_be_decoded = [&](const Parameter& other) {
    return CanBeDecoded(member.plan(), other);
  };
  Object* value = nullptr;
  if (!(IsScalar(type) || type.kind == TypeKind::String) ||
      !std::all_of(all.begin(), all.end(), can_be_decoded) ||
      !ReadDefaultObject(host, method, &parameter - all.data(), &value)) {
    return true;
  }
  if (value == nullptr) return planned.kind() == TypeKind::Void;

  host::Class* klass = host.Identify(&value, &value).klass;
  if (klass == host.FindCoreClass("System", "String")) {
    return IsSameString(member.plan(), planned, &value);
  }
  // Missing.Value and DBNull.Value stand for a default that the metadata does not give.
  if (!host.IsValueType(klass)) return true;
  uint64_t actual = 0;
  const size_t size = std::min<size_t>(host.LayoutOf(klass).size, sizeof actual);
  std::memcpy(&actual, host::BoxedValue(value), size);
  return planned.kind() != TypeKind::Void && IsSameScalar(planned, actual);
}

[[noreturn]] void FailAsOtherBuild(const Assembly& assembly, const std::string& subject) {
  Fail(subject, " differs between this Player and ", assembly.plan().file().name(),
       ": the plans are of another build of ", assembly.name(),
       ". Run `zmeta build` on the assemblies that the Player runs");
}

}  // namespace

const fb::Constant& ConstantOf(Binder& binder, Type& owner, const fb::Member& record) {
  if (binder.policy() != nullptr) binder.policy()->RequireMember({&owner, &record});
  const fb::Constant& planned = owner.plan().constant(record.detail());
  LoadedAssembly& assembly = LoadedAssembly::Of(owner);
  if (assembly.in_host.is_same_build || assembly.confirmed_constants.Find(&record) != nullptr)
    return planned;
  if (!FieldAgrees(binder, owner, record, planned)) {
    FailAsOtherBuild(assembly, Concat("the constant ", NameOf(Member{&owner, &record})));
  }
  assembly.confirmed_constants.Set(&record, true);
  return planned;
}

const fb::Constant& DefaultOf(Binder& binder, const Member& member, host::Method* method,
                              const Parameter& parameter) {
  const fb::Constant& planned = member.plan().constant(parameter.record->default_value());
  const LoadedAssembly& assembly = LoadedAssembly::Of(*member.owner);
  if (!assembly.in_host.is_same_build &&
      !DefaultAgrees(binder, member, method, parameter, planned)) {
    const size_t position = &parameter - member.signature->parameters.data();
    FailAsOtherBuild(assembly, Concat("the default of parameter ", position + 1, " of ",
                                      SignatureKeyOf(member)));
  }
  return planned;
}

}  // namespace zmeta
