#include "runtime/lua/types/lost_writes.h"

#include <cstring>

#include "platform/error.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {
namespace {

// Returns whether the struct has changed.
bool RunSetter(lua_State* L, Instance& copy, Accessor& property) {
  Environment& environment = copy.view->environment;
  const uint32_t size = Converter::Plain(environment, copy.view->type).layout().size;
  Object* pin = nullptr;
  const void* value = copy.PinValue(environment.host, &pin);
  // On the C stack this pins what the struct refers to, so the collector changes no byte of it.
  const void* before = std::memcpy(ZMETA_SCRATCH(size), value, size);
  property.Set(L, kSelf, kValue);
  const bool has_changed = std::memcmp(before, value, size) != 0;
  host::KeepPinned(pin);
  return has_changed;
}

}  // namespace

bool IsCopyThatNothingHolds(lua_State* L) {
  const Instance* instance = ToInstance(L, kSelf);
  return instance != nullptr && RefusesLostWrites(*instance->view) &&
         vm::IsTemporary(L, vm::At(L, kSelf));
}

void AssignIntoCopy(lua_State* L, Accessor& member) {
  Instance& copy = *ToInstance(L, kSelf);
  Type& type = copy.view->type;
  const std::string_view name = ToText(L, kKey);
  const fb::Group* group = FindGroup(type, Scope::kInstance, name);
  const bool is_field = group != nullptr && group->kind() == fb::GroupKind::Field;
  if (!is_field && !RunSetter(L, copy, member)) return;

  const std::string_view source = vm::KeyOfTemporary(L);
  Fail(NameOf(type), ".", name, " is set on a copy of the struct, and would be lost. ",
       source.empty() ? "Keep the struct in a local, change that, and then store it back"
                      : Concat("Write: local copy = owner.", source, "; copy.", name,
                               " = value; owner.", source, " = copy"));
}

}  // namespace zmeta::lua
