#include "runtime/lua/types/extensions.h"

#include <algorithm>

#include "platform/error.h"
#include "runtime/lua/calls/accessor.h"
#include "runtime/lua/calls/closures.h"
#include "runtime/lua/state/hints.h"
#include "runtime/lua/vm/step.h"
#include "schema/model/extensions.h"

namespace zmeta::lua {
namespace {

// A field or property that shares its name with extension methods, as a list's Count does. A call
// with a colon means those.
class ValueOrExtensions final : public Accessor {
 public:
  explicit ValueOrExtensions(Accessor& value) : value_(value) {
    read_ = vm::Reading::StepOf<ReadEither>(this);
  }

  void Get(lua_State* L, int receiver) override {
    IsCall(vm::Step::Calling(L)) ? methods.Push(L) : value_.Get(L, receiver);
  }
  void Set(lua_State* L, int receiver, int value) override { value_.Set(L, receiver, value); }

  Anchor methods;

 private:
  static bool IsCall(const std::optional<vm::Step>& step) {
    return step && step->is_method_lookup();
  }

  static void ReadEither(vm::Reading reading, ValueOrExtensions* self) {
    IsCall(vm::Step::Current(reading.state())) ? reading.Answer(self->methods.slot())
                                               : self->value_.Read(reading);
  }

  Accessor& value_;
};

}  // namespace

bool Extensions::Add(Type& type) {
  const bool is_new = std::find(classes_.begin(), classes_.end(), &type) == classes_.end();
  if (is_new) classes_.push_back(&type);
  return is_new;
}

void Extensions::UseAll(std::span<Type* const> classes) {
  for (Type* type : classes) Add(*type);
}

void Extensions::Use(lua_State* L, Type& type) {
  if (!type.is(fb::TypeFlags::Extensions)) Fail(NameOf(type), " has no extension methods");
  if (!Add(type)) return;
  environment_.Get<Hints>().ForgetMisses();
  for (TypeView* view = environment_.Get<TypeViews>().newest(); view; view = view->older) {
    if (!view->instance_members) continue;
    view->instance_members.Push(L);
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
      const std::string_view name = ToText(L, -2);
      if (FindGroup(type, Scope::kStatic, name) != nullptr && !IsReserved(*view, name)) {
        view->instance_members.table().Set(L, vm::At(L, -2), vm::Slot::Nil());
      }
    }
    lua_pop(L, 1);
  }
}

Found Extensions::Extend(lua_State* L, TypeView& view, std::string_view name, Found own) {
  const DialectName dialect = environment_.dialect->name();
  if (classes_.empty() && GivenExtensionClasses(view.type, dialect).empty()) return own;
  const Candidates extensions = environment_.arena.Copy(
      FindExtensions(environment_.binder, classes_, view.type, name, dialect));
  if (extensions.empty()) return own;

  if (own == Found::kValue) {
    if (const std::optional<MethodClosure> members = ToMethodClosure(L, -1)) {
      vm::Pop(L);
      PushMethodsThenExtensions(L, *members, extensions);
    }
    return own;
  }
  ValueOrExtensions* either = own == Found::kAccessor
                                  ? &environment_.arena.New<ValueOrExtensions>(TopAccessor(L))
                                  : nullptr;
  vm::Pop(L);
  PushMethods(L, TypeView::Of(environment_, *extensions.front()->owner), extensions);
  if (either == nullptr) return Found::kValue;
  either->methods.Set(L);
  vm::PushPointer(L, static_cast<Accessor*>(either));
  return own;
}

}  // namespace zmeta::lua
