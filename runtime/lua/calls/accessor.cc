#include "runtime/lua/calls/accessor.h"

#include "runtime/binding/wiring.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/calls/method.h"
#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

class Field : public Accessor {
 public:
  Field(Environment& environment, Member& member) : environment_(environment), member_(member) {
    is_writable_ = !member.is(fb::MemberFlags::ReadOnly);
  }

 protected:
  const Converter& Wired() {
    if (converter_ == nullptr) Wire();
    return *converter_;
  }

  // `scratch` is as large as the converter asks.
  void* ReadValue(lua_State* L, int index, void* scratch) const {
    return WithErrorPrefix([&] { return NameOf(member_); },
                           [&] { return converter_->Require(L, index, scratch); });
  }

  bool is_scalar() const { return !converter_->layout().push_allocates; }

  void RefuseIfReadOnly() const {
    if (!is_writable_) Fail(NameOf(member_), " is read-only");
  }

  Environment& environment_;
  Member& member_;
  host::FieldSummary field_;
  void* static_place_ = nullptr;  // Null where the host has to be asked each time.

 private:
  void Wire() {
    field_ = WireField(environment_.binder, member_);
    Object* exception = nullptr;
    if (field_.is_static && !environment_.host.RunStaticConstructor(
                                environment_.binder.ClassOf(*member_.owner), &exception)) {
      Fail(NameOf(member_), ": ", host::DescribeException(environment_.host, &exception));
    }
    converter_ = &Converter::For(environment_, environment_.binder.SignatureOf(member_).result);
    offset_ = field_.offset;
    // Only the host can copy a struct's references out from under the collector.
    if (field_.is_static && converter_->layout().storage != Storage::kStructWithReferences) {
      static_place_ = environment_.host.StaticPlace(field_.field);
    }
    if (is_scalar()) static_scalar_ = static_place_;
  }
};

class InstanceField final : public Field {
 public:
  using Field::Field;

  void Get(lua_State* L, int receiver) override {
    const Converter& converter = Wired();
    Object* pin = nullptr;
    converter.Push(L, Locate(L, receiver, &pin));
  }

  void Set(lua_State* L, int receiver, int value) override {
    RefuseIfReadOnly();
    const Converter& converter = Wired();
    void* read = ReadValue(L, value, ZMETA_SCRATCH(converter.layout().scratch_size));
    Object* pin = nullptr;
    converter.Store(Locate(L, receiver, &pin), read);
  }

 private:
  void* Locate(lua_State* L, int receiver, Object** pin) {
    Instance* instance = ToInstance(L, receiver);
    if (instance == nullptr || instance->klass != accepted_) AcceptReceiver(L, receiver, instance);
    return instance->PinFields(environment_.host, pin) + field_.offset;
  }

  void AcceptReceiver(lua_State* L, int receiver, const Instance* instance) {
    Binder& binder = environment_.binder;
    if (instance == nullptr ||
        !binder.IsAssignable(binder.ClassOf(*member_.owner), instance->klass)) {
      FailWithoutReceiver(environment_, L, receiver, member_);
    }
    accepted_ = instance->klass;
    if (is_scalar()) scalar_owner_ = accepted_;
  }

  host::Class* accepted_ = nullptr;  // The class of the last receiver.
};

class StaticField final : public Field {
 public:
  using Field::Field;

  void Get(lua_State* L, int /*receiver*/) override {
    const Converter& converter = Wired();
    void* value = ZMETA_SCRATCH(converter.layout().scratch_size);
    if (static_place_ == nullptr) {
      environment_.host.ReadStatic(field_.field, value);
    } else {
      converter.Detach(static_place_, value);
    }
    converter.Push(L, value);
  }

  void Set(lua_State* L, int /*receiver*/, int value) override {
    RefuseIfReadOnly();
    const Converter& converter = Wired();
    void* scratch = ZMETA_SCRATCH(converter.layout().scratch_size);
    environment_.host.WriteStatic(field_.field, ReadValue(L, value, scratch));
  }
};

class Property final : public Accessor {
 public:
  Property(Method* getter, Method* setter) : getter_(getter), setter_(setter) {}

  void Get(lua_State* L, int receiver) override {
    if (getter_ == nullptr) Fail(NameOf(setter_->member()), " has no public getter");
    getter_->Call(L, {receiver, 0, 0});
  }

  void Set(lua_State* L, int receiver, int value) override {
    if (setter_ == nullptr) Fail(NameOf(getter_->member()), " is read-only");
    setter_->Call(L, {receiver, value, 1});
  }

 private:
  Method* getter_;
  Method* setter_;
};

}  // namespace

bool Accessor::ReadInFrame(vm::Reading reading) {
  lua_State* L = reading.state();
  return reading.AnswerInFrame([&] { Guard(L, [&] { return Get(L, kSelf), 1; }); });
}

bool Accessor::WriteInFrame(vm::Writing writing) {
  lua_State* L = writing.state();
  return writing.DoInFrame([&] { Guard(L, [&] { return Set(L, kSelf, kValue), 0; }); });
}

Accessor& NewAccessor(Environment& environment, const ValueMember& value) {
  Member& member = value.any();
  if (member.is_method()) {
    const auto method = [&](Member* accessor) {
      return accessor ? &Method::Of(environment, *accessor) : nullptr;
    };
    return environment.arena.New<Property>(method(value.reader), method(value.writer));
  }
  if (member.is(fb::MemberFlags::Static)) {
    return environment.arena.New<StaticField>(environment, member);
  }
  return environment.arena.New<InstanceField>(environment, member);
}

}  // namespace zmeta::lua
