#include "runtime/lua/types/instance_metatable.h"

#include <string_view>

#include "runtime/binding/core_calls.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/types/arrays.h"
#include "runtime/lua/types/enumeration.h"
#include "runtime/lua/types/extensions.h"
#include "runtime/lua/types/lost_writes.h"
#include "runtime/lua/types/member_lookup.h"
#include "runtime/lua/types/operators.h"
#include "runtime/lua/types/prototype.h"
#include "runtime/lua/types/type_table.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/object_converter.h"

namespace zmeta::lua {
namespace {

// The upvalues of both indexers. A name that was seen before needs only the first.
constexpr int kMembersUpvalue = 1;
constexpr int kViewUpvalue = 2;

TypeView& IndexedView(lua_State* L) {
  return *static_cast<TypeView*>(vm::Upvalue(L, kViewUpvalue).pointer());
}

[[gnu::noinline]] Found PushUnseenMember(lua_State* L) {
  TypeView& view = IndexedView(L);
  const std::string_view name = ToText(L, kKey);
  Found found = PushArrayMethod(L, view, name)
                    ? Found::kValue
                    : view.environment.dialect->PushMember(L, view, Scope::kInstance, name);
  found = view.environment.Get<Extensions>().Extend(L, view, name, found);
  if (found != Found::kNothing) {
    vm::Push(L, vm::Upvalue(L, kMembersUpvalue));
    StoreUnderKey(L, kKey);
  } else {
    view.environment.Get<Hints>().NoteMiss(view, Scope::kInstance, vm::At(L, kKey));
  }
  return found;
}

Found PushInstanceMember(lua_State* L) {
  const vm::Slot member = vm::RawTable(vm::Upvalue(L, kMembersUpvalue))[vm::At(L, kKey)];
  if (member.is_nil()) return PushUnseenMember(L);
  vm::Push(L, member);
  return member.is_pointer() ? Found::kAccessor : Found::kValue;
}

// An instance nearly always has its own view's indexers. The processor can then follow the view
// while it is still finding the closure, which saves a fifth of the time of a field.
[[gnu::always_inline]] inline vm::RawTable MembersOf(auto access) {
  const Instance* instance = ToInstance(access.owner());
  const auto* indexed = static_cast<const TypeView*>(access.upvalue(kViewUpvalue).pointer());
  if (instance != nullptr && instance->view->id == indexed->id) [[likely]] {
    return instance->view->instance_members.table();
  }
  return vm::RawTable(access.upvalue(kMembersUpvalue));
}

// The shortcuts serve the names that were seen before.

[[gnu::always_inline]] inline void ReadMember(vm::Reading reading) {
  const vm::Slot member = MembersOf(reading).AtName(reading.key());
  if (member.is_pointer()) return AccessorAt(member).Read(reading);
  if (member.is_function()) return reading.Answer(member);
  if (!member.is_nil() || !reading.key().is_short_string()) return reading.Decline();
  auto* view = static_cast<TypeView*>(reading.upvalue(kViewUpvalue).pointer());
  reading.EndWith(vm::Reading::StepOf<ReadUnknownMember<Scope::kInstance>>(view));
}

[[gnu::always_inline]] inline void WriteMember(vm::Writing writing) {
  const vm::Slot member = MembersOf(writing).AtName(writing.key());
  member.is_pointer() ? AccessorAt(member).Write(writing) : writing.Decline();
}

[[gnu::always_inline]] inline void WriteMemberOfStruct(vm::Writing writing) {
  const bool is_plainly_held = ToInstance(writing.owner()) != nullptr &&
                               !vm::MayBeTemporary(writing.state(), writing.owner());
  is_plainly_held ? WriteMember(writing) : writing.Decline();
}

void PushIndexer(lua_State* L, lua_CFunction indexer, TypeView& view, void* extra) {
  view.instance_members.PushTable(L, /*room_for_keys=*/1);
  vm::PushPointer(L, &view);
  if (extra != nullptr) vm::PushPointer(L, extra);
  lua_pushcclosure(L, indexer, extra ? kIndexerExtra : kViewUpvalue);
}

int ToString(lua_State* L, Environment& environment) {
  Instance& instance = RequireInstance(environment, L, kSelf);
  const Policy* policy = environment.binder.policy();
  if (policy != nullptr && !policy->AllowsOn(instance.view->type, instance.klass, "ToString")) {
    return PushFullName(L, instance.view->type), 1;
  }
  Object* box = nullptr;
  Word text;
  WithErrorPrefix([&] { return NameOf(instance.view->type) + ".ToString"; },
                  [&] {
                    environment.Get<CoreCalls>().Call(CoreCall::kToString, AsObject(instance, &box),
                                                      text);
                  });
  PushOwnedText(L, host::TextOf(&text.object));
  return 1;
}

int Dispose(lua_State* L, Environment& environment) {
  Instance& instance = RequireInstance(environment, L, kSelf);
  if (!environment.Get<CoreCalls>().Accepts(CoreCall::kDispose, instance.klass)) {
    Fail(Describe(environment, L, kSelf), " cannot be closed: it is no System.IDisposable");
  }
  RequireAllowed(instance, "Dispose");
  Object* box = nullptr;
  Word nothing;
  WithErrorPrefix([&] { return NameOf(instance.view->type) + ".Dispose"; },
                  [&] {
                    environment.Get<CoreCalls>().Call(CoreCall::kDispose, AsObject(instance, &box),
                                                      nothing);
                  });
  // Dispose ran on a boxed copy of the struct, so its changes are copied back.
  if (box != nullptr && ToInstance(L, kSelf) != nullptr) {
    Object* pin = nullptr;
    Converter::Plain(environment, instance.view->type)
        .Store(instance.PinValue(environment.host, &pin), host::BoxedValue(box));
  }
  return 0;
}

struct DelegateCall {
  TypeView& view;
  Method* invoke = nullptr;  // Null until the first call, since a plan may have left it out.
};

int InvokeDelegate(lua_State* L, DelegateCall& call) {
  if (call.invoke == nullptr) {
    Environment& environment = call.view.environment;
    call.invoke = &Method::Of(environment, InvokeOf(environment.binder, call.view.type));
  }
  return call.invoke->Call(L, {kSelf, kSelf + 1, vm::Count(L) - 1});
}

bool HoldsReferences(Environment& environment, Type& value_type) {
  // Asking the host about an enum would cost more than all the rest of its first use.
  return value_type.kind != TypeKind::Enum &&
         environment.host.LayoutOf(environment.binder.ClassOf(value_type)).holds_references;
}

enum class MetatableKey { kIndex, kNewIndex, kGc, kType, kName, kKind, kCount };
using InstanceMetatables = Prototype<MetatableKey>;

void PushCopyOfMetatable(lua_State* L, Environment& environment) {
  constexpr int kSharedCount = 4;
  environment.Get<InstanceMetatables>().PushCopy(
      L, {"__index", "__newindex", "__gc", "__type", "__name", "__zlua_ud_kind"}, kSharedCount,
      [&] {
        SetClosure<ToString>(L, "__tostring", environment);
        SetClosure<Dispose>(L, "__close", environment);
        SetClosure<AreEqual>(L, "__eq", environment.Get<Operators>());
        SetClosure<Each>(L, "__pairs", environment);
      });
}

}  // namespace

int IndexInstance(lua_State* L) {
  return Guard(L, [L] {
    const Found found = PushInstanceMember(L);
    if (found == Found::kAccessor) TopAccessor(L).Get(L, kSelf);
    if (found == Found::kNothing && vm::At(L, kKey).type() == LUA_TNUMBER) {
      RefuseBrackets(IndexedView(L));
    }
    return 1;
  });
}

int AssignInstance(lua_State* L) {
  return Guard(L, [L] {
    SetCount(L, kValue);
    const Found found = PushInstanceMember(L);
    if (found != Found::kAccessor)
      FailAsUnassignable(L, IndexedView(L), Scope::kInstance, kKey, found);
    IsCopyThatNothingHolds(L) ? AssignIntoCopy(L, TopAccessor(L))
                              : TopAccessor(L).Set(L, kSelf, kValue);
    return 0;
  });
}

void SetIndex(lua_State* L, lua_CFunction indexer, TypeView& view, void* extra) {
  PushIndexer(L, indexer, view, extra);
  vm::SetShortcut<ReadMember>(L);
  view.environment.Get<InstanceMetatables>().Set(L, MetatableKey::kIndex);
}

void SetNewIndex(lua_State* L, lua_CFunction indexer, TypeView& view, void* extra) {
  PushIndexer(L, indexer, view, extra);
  RefusesLostWrites(view) ? vm::SetShortcut<vm::CallInOurFrame, WriteMemberOfStruct>(L)
                          : vm::SetShortcut<vm::CallInOurFrame, WriteMember>(L);
  view.environment.Get<InstanceMetatables>().Set(L, MetatableKey::kNewIndex);
}

void PushNewInstanceMetatable(lua_State* L, TypeView& view, Form form) {
  Environment& environment = view.environment;
  Type& type = view.type;
  luaL_checkstack(L, LUA_MINSTACK, nullptr);
  const auto& metatables = environment.Get<InstanceMetatables>();
  PushCopyOfMetatable(L, environment);
  SetIndex(L, IndexInstance, view);
  SetNewIndex(L, AssignInstance, view);
  // A plain struct has nothing to release.
  const bool is_rooted = form == Form::kObject || HoldsReferences(environment, type);
  is_rooted ? lua_pushcfunction(L, ReleaseInstance) : vm::PushNil(L);
  metatables.Set(L, MetatableKey::kGc);
  // A sandbox may hold an object of a type that it may not name.
  environment.binder.policy() ? vm::PushNil(L) : PushTypeTable(environment, L, type);
  metatables.Set(L, MetatableKey::kType);
  PushFullName(L, type);
  metatables.Set(L, MetatableKey::kName);
  lua_pushstring(L, form == Form::kObject ? "byobj" : "byval");
  metatables.Set(L, MetatableKey::kKind);

  if (type.kind == TypeKind::Delegate) {
    SetClosure<InvokeDelegate>(L, "__call", environment.arena.New<DelegateCall>(view));
  }
  if (IsArray(type.kind)) SetClosure<CountElements>(L, "__len", environment);
  SetOperators(L, view);
}

}  // namespace zmeta::lua
