#include "runtime/lua/delegates/callbacks.h"

#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

bool IsSized(Binder& binder, host::Class* value_type) {
  const Type* type = binder.TypeOf(value_type);
  if (type == nullptr) {
    Fail("only its plan can tell how IL2CPP passes ", binder.host().QualifiedName(value_type),
         " to a Lua function. Make that struct public, or remove the Pack from its StructLayout");
  }
  return type->is(fb::TypeFlags::Sized);
}

}  // namespace

Callbacks::Callbacks(Environment& environment)
    : environment_(environment), held_(environment.Get<HeldValues>()) {
  host::callback_handler = Dispatch;
}

CallbackOutcome Callbacks::Dispatch(uint64_t id, void** arguments, void* result) {
  const StateVisit visit(HeldTable::SerialOf(id));
  HeldValues* held = HeldValues::Find(visit, id);
  const uint32_t index = HeldTable::IndexOf(id);
  const CallbackType* type = held ? held->table().CallbackAt(index) : nullptr;
  if (type == nullptr) return HeldValues::Refuse(id);
  return held->Enter(
      visit, index, [=](lua_State * L) __attribute__((always_inline)) {
        type->Call(L, arguments, result);
      });
}

void Callbacks::FindTarget(vm::Slot function, const CallbackType& type, Object** result) const {
  *result = nullptr;
  const uint32_t index = held_.table().FindCallback(function, type);
  if (index != HeldTable::kNone) held_.table().ReadHolder(index, result);
}

Object** Callbacks::FindDelegate(vm::Slot function, const CallbackType& type, Object** pin) const {
  if (!targets_keep_delegates_) return nullptr;
  FindTarget(function, type, pin);
  Object** delegate = *pin ? &host::Holder::Of(*pin).delegate : nullptr;
  return delegate && *delegate ? delegate : nullptr;
}

void Callbacks::MakeDelegate(lua_State* L, int function, CallbackType& type, Object** result) {
  host::Host& host = environment_.host;
  host::Class* klass = environment_.binder.ClassOf(type.delegate);
  host::Class* target_class = host.CallbackTargetClass(klass);
  if (target_offset_ == 0) LearnLayouts();
  Object* target = nullptr;
  if (const Handle known = FindDelegate(vm::At(L, function), type, &target)) {
    return host.Pin(known, result);
  }

  FindTarget(vm::At(L, function), type, &target);
  if (target == nullptr) {
    const uint32_t stale = held_.table().FindCallback(vm::At(L, function), type);
    if (stale != HeldTable::kNone) held_.table().Release(L, stale);
    is_target_class_.Set(environment_.arena, target_class, true);
    host.NewObject(target_class, &target);
    host::Holder::Of(target).id = held_.Hold(L, vm::At(L, function), &target, &type);
  }
  const auto is_sized = [this](host::Class* value_type) {
    return IsSized(environment_.binder, value_type);
  };
  host.NewDelegate(klass, &target, is_sized, result);
  if (targets_keep_delegates_) host.StoreReference(&host::Holder::Of(target).delegate, result);
  host::KeepPinned(target);
}

void Callbacks::LearnLayouts() {
  host::Host& host = environment_.host;
  const auto offset_of = [&](const char* type, const char* name) {
    const host::FieldSummary field = host.FindField(host.FindCoreClass("System", type), name);
    if (field.field == nullptr) Fail("System.", type, ".", name, " ", host.ExplainAbsence());
    return field.offset;
  };
  targets_keep_delegates_ = host.FindOwnClass("CallbackTarget") != nullptr;
  list_offset_ = offset_of("MulticastDelegate", "delegates");
  target_offset_ = offset_of("Delegate", "m_target");
}

bool Callbacks::PushFunctionOf(lua_State* L, Handle delegate) {
  if (target_offset_ == 0) return false;
  host::Host& host = environment_.host;
  Object* pinned = nullptr;
  host.Pin(delegate, &pinned);
  if (pinned == nullptr || host::Load<Object*>(host::BytesOf(pinned) + list_offset_)) return false;
  Object* target = nullptr;
  host.Pin(reinterpret_cast<Handle>(host::BytesOf(pinned) + target_offset_), &target);
  if (target == nullptr || !is_target_class_.Find(host.ClassOfObject(target))) return false;

  const HeldTable& table = held_.table();
  const HeldTable::Id id = host::Holder::Of(target).id;
  const CallbackType* type = table.Holds(id) ? table.CallbackAt(HeldTable::IndexOf(id)) : nullptr;
  const bool is_ours = type != nullptr &&
                       environment_.binder.KnownClass(type->delegate) == host.ClassOfObject(pinned);
  if (is_ours) vm::Push(L, table.ValueAt(HeldTable::IndexOf(id)));
  host::KeepPinned(pinned);
  host::KeepPinned(target);
  return is_ours;
}

}  // namespace zmeta::lua
