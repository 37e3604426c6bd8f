#include "runtime/lua/calls/accessor.h"

#include "runtime/binding/wiring.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/calls/method.h"
#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

class Field : public Accessor {
 public:
  Field(Environment& environment, Member& member) : environment_(environment), member_(member) {}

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

  void RefuseIfReadOnly() const {
    if (!is_writable_) Fail(NameOf(member_), " is read-only");
  }

  Environment& environment_;
  Member& member_;
  const bool is_writable_ = !member_.is(fb::MemberFlags::ReadOnly);
  host::FieldSummary field_;
  const Converter* converter_ = nullptr;  // Null until wired.

 private:
  void Wire() {
    field_ = WireField(environment_.binder, member_);
    Object* exception = nullptr;
    if (field_.is_static && !environment_.host.RunStaticConstructor(
                                environment_.binder.ClassOf(*member_.owner), &exception)) {
      Fail(NameOf(member_), ": ", host::DescribeException(environment_.host, &exception));
    }
    converter_ = &Converter::For(environment_, environment_.binder.SignatureOf(member_).result);
  }
};

class InstanceField final : public Field {
 public:
  using Field::Field;

  // If the field is a scalar and the receiver has the same class as the last one, there is nothing
  // to pin, no write barrier, and nothing more to check.
  void Get(lua_State* L, int receiver) override {
    Instance* instance = ToInstance(L, receiver, environment_);
    if (instance == nullptr || instance->klass != scalar_owner_) return GetGenerally(L, receiver);
    converter_->PushHot(L, instance->fields() + field_.offset);
  }

  void Set(lua_State* L, int receiver, int value) override {
    Instance* instance = ToInstance(L, receiver, environment_);
    uint64_t scalar = 0;
    if (instance == nullptr || instance->klass != scalar_owner_ || !is_writable_ ||
        converter_->ReadHot(L, value, &scalar) == nullptr) {
      return SetGenerally(L, receiver, value);
    }
    converter_->Store(instance->fields() + field_.offset, &scalar);
  }

 private:
  [[gnu::noinline]] void GetGenerally(lua_State* L, int receiver) {
    const Converter& converter = Wired();
    Object* pin = nullptr;
    converter.Push(L, Locate(L, receiver, &pin));
  }

  [[gnu::noinline]] void SetGenerally(lua_State* L, int receiver, int value) {
    RefuseIfReadOnly();
    const Converter& converter = Wired();
    void* read = ReadValue(L, value, ZMETA_SCRATCH(converter.layout().scratch_size));
    Object* pin = nullptr;
    converter.Store(Locate(L, receiver, &pin), read);
  }

  void* Locate(lua_State* L, int receiver, Object** pin) {
    Instance* instance = ToInstance(L, receiver, environment_);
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
    const Converter::Layout& layout = converter_->layout();
    if (layout.storage == Storage::kScalar && layout.is_quick) scalar_owner_ = accepted_;
  }

  host::Class* accepted_ = nullptr;      // The class of the last receiver.
  host::Class* scalar_owner_ = nullptr;  // The same, if the field is a scalar.
};

class StaticField final : public Field {
 public:
  using Field::Field;

  void Get(lua_State* L, int /*receiver*/) override {
    const Converter& converter = Wired();
    void* value = ZMETA_SCRATCH(converter.layout().scratch_size);
    environment_.host.ReadStatic(field_.field, value);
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
