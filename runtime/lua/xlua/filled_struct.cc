// A table such as {x = 1, y = 2} in place of a struct, read straight into the struct's bytes.
//
// This is a shortcut for PushFilled of substitutes.cc, and leaves it whatever is unusual, errors
// included. It serves only structs without references. Those cannot contain themselves, so a table
// that does cannot make Take recurse without end.
#include <algorithm>
#include <vector>

#include "runtime/binding/wiring.h"
#include "runtime/lua/values/struct_converter.h"
#include "runtime/lua/xlua/xlua_dialect.h"
#include "schema/model/members.h"
#include "schema/model/overloads.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::lua::xlua {
namespace {

// Whether any table stands for a zeroed struct with the table's fields.
bool IsPlainlyFilled(Binder& binder, Type& type) {
  // This ranker takes a table for an empty one, which fits every operator that any table does.
  Ranker ranker(binder, DialectName::kXLua);
  return ranker.FindUserConversion({LuaKind::kTable}, type) == nullptr &&
         FillingOf(binder, type) == Filling::kFields &&
         ChooseOverload(ranker, ConstructorsOf(binder, type), {}) == nullptr;
}

class FilledStructConverter final : public StructConverter {
 public:
  using StructConverter::StructConverter;

  void* Take(lua_State* L, vm::Slot value, void* scratch) const override {
    return value.is_userdata() ? StructConverter::Take(L, value, scratch)
                               : TakeTable(L, value, scratch);
  }

 private:
  struct Field {
    Anchor name;
    Member* writer;  // Null if the field is read-only.
    // Null until a table has had the field, since only what a script uses need be in the Player.
    const Converter* converter;
    uint32_t offset;
  };

  bool CanFillFrom(vm::Slot value) const {
    return value.is_table() && !IsNamespace(value) &&
           environment().Get<TypeViews>().FindByTable(value) == nullptr;
  }

  [[gnu::noinline]] void* TakeTable(lua_State* L, vm::Slot table, void* scratch) const {
    if (fields_.empty() || !CanFillFrom(table)) return nullptr;
    auto* bytes = static_cast<std::byte*>(ZeroWords(scratch, layout().size));
    void* field_scratch = ZMETA_SCRATCH(field_scratch_size_);
    for (const Field& field : fields_) {
      const vm::Slot given = vm::RawTable(table)[field.name.slot()];
      if (given.is_nil()) continue;
      void* value = field.converter ? field.converter->Take(L, given, field_scratch) : nullptr;
      if (value == nullptr) return nullptr;
      field.converter->Store(bytes + field.offset, value);
    }
    return scratch;
  }

  void* ReadSlowly(lua_State* L, int index, void* scratch) const override {
    if (!CanFillFrom(vm::At(L, index))) return nullptr;
    if (!are_listed_) ListFields(L);
    for (Field& field : fields_) {
      const bool is_given = !vm::RawTable(vm::At(L, index))[field.name.slot()].is_nil();
      if (is_given && field.converter == nullptr && field.writer != nullptr) Wire(field);
    }
    return TakeTable(L, vm::At(L, index), scratch);
  }

  void ListFields(lua_State* L) const {
    Binder& binder = environment().binder;
    are_listed_ = true;
    if (!IsPlainlyFilled(binder, type())) return;
    ReserveStack(L, 1);
    const std::span<const fb::Group*> groups = FieldGroups();
    const std::span<Field> fields = environment().arena.NewArray<Field>(groups.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      fields[i].writer = ValueOf(binder, type(), *groups[i]).writer;
      PushText(L, type().plan().string(groups[i]->name()));
      fields[i].name.Set(L);
    }
    fields_ = fields;
  }

  std::span<const fb::Group*> FieldGroups() const {
    std::vector<const fb::Group*> groups;
    type().plan().ForEachGroup(*type().record, Scope::kInstance, [&](const fb::Group& group) {
      if (group.kind() == fb::GroupKind::Field) groups.push_back(&group);
    });
    return environment().arena.Copy(groups);
  }

  void Wire(Field& field) const {
    Binder& binder = environment().binder;
    const host::FieldSummary summary = WireField(binder, *field.writer);
    // Only a faulty plan lists a static field here, or one of another type.
    if (summary.is_static || field.writer->owner != &type()) return;
    const Converter& converter = For(environment(), binder.SignatureOf(*field.writer).result);
    field_scratch_size_ = std::max(field_scratch_size_, converter.layout().scratch_size);
    field.offset = summary.offset - host::kObjectHeaderSize;
    field.converter = &converter;
  }

  mutable std::span<Field> fields_;  // Empty unless a table can take the shortcut.
  mutable uint32_t field_scratch_size_ = 0;
  mutable bool are_listed_ = false;
};

}  // namespace

const Converter& NewFilledStructConverter(Environment& environment, Type& type) {
  const Converter::Layout layout = LayoutOfStruct(environment, type);
  if (layout.storage != Storage::kPlainStruct) {
    return environment.arena.New<StructConverter>(environment, type, layout);
  }
  return environment.arena.New<FilledStructConverter>(environment, type, layout);
}

}  // namespace zmeta::lua::xlua
