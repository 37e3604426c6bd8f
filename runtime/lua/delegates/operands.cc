#include "runtime/lua/delegates/operands.h"

#include <array>

#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {
namespace {

// By the API, and then tables before functions.
struct HolderConverters {
  std::array<std::array<const Converter*, 2>, 2> known{};
};

const Converter& ConverterOfHolder(Environment& environment, DialectName api, bool is_function) {
  const Converter*& converter =
      environment.Get<HolderConverters>().known[static_cast<size_t>(api)][is_function ? 1 : 0];
  if (converter != nullptr) return *converter;
  const host::ClassName name{api == DialectName::kXLua ? "XLua" : "ZLua",
                             is_function ? "LuaFunction" : "LuaTable", nullptr, 0};
  host::Assembly* zlua = environment.host.FindAssembly("ZLua");
  host::Class* klass = zlua ? environment.host.FindClass(zlua, name) : nullptr;
  if (klass == nullptr) Fail(name.name, " is not in an assembly that is named ZLua");
  return *(converter = &ConverterOfClass(environment, klass));
}

[[gnu::noinline]] OperandLayouts::Field* NewOperandLayout(Environment& environment, void* type) {
  host::Host& host = environment.host;
  host::Class* klass = host.ClassOfTypeHandle(type);
  const uint32_t start = RequireZLuaField(host, klass, "type").offset;
  const std::array names = {"first", "second", "third", "result"};
  const auto fields = environment.arena.NewArray<OperandLayouts::Field>(names.size());
  for (size_t i = 0; i < names.size(); ++i)
    fields[i] = OperandLayouts::Describe(host, RequireZLuaField(host, klass, names[i]), start);
  return fields.data();
}

}  // namespace

OperandLayouts::Field OperandLayouts::Describe(host::Host& host, const host::FieldSummary& field,
                                               uint32_t start) {
  return {field.type.klass,
          static_cast<int32_t>(field.offset - start),
          host.IsValueType(field.type.klass),
          nullptr,
          nullptr,
          nullptr};
}

OperandLayouts::Field* Operands::FindLayout() const {
  auto& layouts = environment_.Get<OperandLayouts>().by_type_handle;
  if (const auto* layout = layouts.Find(*type_)) return *layout;
  return layouts.Set(environment_.arena, *type_, NewOperandLayout(environment_, *type_));
}

const Converter& Operands::ConverterOf(Operand operand) const {
  OperandLayouts::Field& field = FieldOf(operand);
  if (field.converter == nullptr) field.converter = &ConverterOfClass(environment_, field.klass);
  return *field.converter;
}

const Converter& Operands::ConverterOfRuntimeClass(host::Class* klass) const {
  const Converter* converter = FindConverterOfClass(environment_, klass);
  return converter ? *converter : ObjectsConverter(environment_);
}

void Operands::Push(Operand operand) const {
  OperandLayouts::Field& field = FieldOf(operand);
  host::Host& host = environment_.host;
  if (!field.is_value_type) {
    Object** variable = Variable(operand);
    if (*variable == nullptr) return vm::PushNil(L_);
    host::Class* klass = host.ClassOfObject(*variable);
    if (klass != field.last_class) {
      field.last_converter = &ConverterOfRuntimeClass(klass);
      field.last_class = klass;
    }
    return field.last_converter->PushUnboxed(L_, variable);
  }

  if (field.converter == nullptr) field.converter = FindConverterOfClass(environment_, field.klass);
  if (field.converter != nullptr) return field.converter->Push(L_, PlaceOf(operand));
  // A struct or an enum that no plan shows can only be an `object`.
  Object* box = nullptr;
  host.NewBox(field.klass, PlaceOf(operand), &box);
  ObjectsConverter(environment_).Push(L_, &box);
}

int Operands::Spread(Operand operand) const {
  Object* array = *Variable(operand);
  const auto count = static_cast<int>(std::min<uint32_t>(host::ArrayLength(array), LUAI_MAXSTACK));
  ReserveStack(L_, count);
  for (int i = 0; i < count; ++i) PushObject(host::ElementsOf(array) + i);
  return count;
}

void Operands::PushObject(Handle object) const {
  Object* pinned = nullptr;
  environment_.host.Pin(object, &pinned);
  if (pinned == nullptr) return vm::PushNil(L_);
  ConverterOfRuntimeClass(environment_.host.ClassOfObject(pinned)).PushUnboxed(L_, &pinned);
  host::KeepPinned(pinned);
}

// As an `object`, a table or a function gets a holder.
const Converter& Operands::ConverterFor(const Converter& wanted, int index) const {
  const vm::Slot value = vm::Within(L_, index);
  const bool is_held =
      wanted.type().kind == TypeKind::Object && (value.is_table() || value.is_function());
  return is_held ? ConverterOfHolder(environment_, api_, value.is_function()) : wanted;
}

bool Operands::TryStore(Operand operand, int index) const {
  const Converter& converter = ConverterFor(ConverterOf(operand), index);
  void* value = converter.Convert(L_, index, ZMETA_SCRATCH(converter.layout().scratch_size));
  if (value != nullptr) converter.Store(PlaceOf(operand), value);
  return value != nullptr;
}

void Operands::Store(Operand operand, int index) const {
  if (!TryStore(operand, index)) {
    FailAsMismatch(environment_, L_, index, NameOf(ConverterOf(operand).type()));
  }
}

void Operands::StoreObject(Object** place, int index) const {
  const Converter& converter = ConverterFor(ObjectsConverter(environment_), index);
  uint64_t scratch = 0;
  converter.Store(place, converter.Require(L_, index, &scratch));
}

}  // namespace zmeta::lua
