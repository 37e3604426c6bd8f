// A table such as {x = 1, y = 2} in place of a struct, read straight into the struct's bytes.
//
// This is a shortcut for Filler, and leaves it whatever is unusual, errors included. It serves only
// structs without references. Those cannot contain themselves, so a table that does cannot make
// Take recurse without end.
#include <algorithm>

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
  Ranker ranker(binder, DialectName::kXLua);
  return !MayConvertTable(binder, type) && xlua_rules::FindItemStore(binder, type) == nullptr &&
         ChooseOverload(ranker, ConstructorsOf(binder, type), {}).member == nullptr;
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
    Member* writer;  // Null for a read-only field, and for a property.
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
    bool has_filled = false;
    for (const Field& field : fields_) {
      const vm::Slot given = vm::RawTable(table)[field.name.slot()];
      if (given.is_nil()) continue;
      void* value = field.converter ? field.converter->Take(L, given, field_scratch) : nullptr;
      if (value == nullptr) return nullptr;
      field.converter->Store(bytes + field.offset, value);
      has_filled = true;
    }
    return has_filled ? scratch : nullptr;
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
    const std::span<xlua_rules::FilledMember> members =
        environment().arena.Copy(xlua_rules::FilledMembersOf(binder, type()));
    const std::span<Field> fields = environment().arena.NewArray<Field>(members.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      fields[i].writer = members[i].value.any().is_method() ? nullptr : members[i].value.writer;
      PushText(L, members[i].name);
      fields[i].name.Set(L);
    }
    fields_ = fields;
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
