#include "runtime/lua/calls/accessor.h"

#include "runtime/binding/wiring.h"
#include "runtime/lua/calls/method.h"
#include "runtime/lua/calls/thrown.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/profiler_tool.h"
#include "runtime/lua/values/describe.h"

namespace zmeta::lua {
namespace {

// For a field, or for the getter of a property.
[[noreturn]] void FailAsReadOnly(Environment& environment, const Member& member) {
  const std::string_view name = member.name();
  FailToSet(environment, Concat(NameOf(member), " is read-only"),
            name.substr(member.is_method() && name.starts_with("get_") ? 4 : 0));
}

void GetInFrame(vm::Reading reading, Accessor* accessor) {
  GuardInFrame(reading, [&] { accessor->Get(reading.state(), kSelf); });
}

void SetInFrame(vm::Writing writing, Accessor* accessor) {
  GuardInFrame(writing, [&] { accessor->Set(writing.state(), kSelf, kValue); });
}

class Field : public FieldAccessor {
 public:
  Field(Environment& environment, Member& member)
      : FieldAccessor(environment, member), environment_(environment) {}

 protected:
  const Converter& Wired() {
    if (ready_converter_ == nullptr) [[unlikely]]
      return WireOrCount();
    return *ready_converter_;
  }

  [[gnu::noinline]] const Converter& WireOrCount() {
    if (converter_ == nullptr) Wire();
    if (watch_ == nullptr) {
      ready_converter_ = converter_;
    } else {
      ++watch_->uses;
    }
    return *converter_;
  }

  // `scratch` is as large as the converter asks.
  void* ReadValue(lua_State* L, int index, void* scratch) const {
    return WithErrorPrefix([&] { return NameOf(member_); },
                           [&] { return converter_->Require(L, index, scratch); });
  }

  // A scalar needs no frame, no pinning and no write barrier. `Kind::FindScalar` gives its place,
  // or null if the receiver is in any way unusual.
  template <typename Kind>
  void TakeShortcutsIfScalar() {
    if (!converter_->layout().is_bare_scalar) return;
    auto* self = static_cast<Kind*>(this);
    WithScalarType(converter_->type().record->storage(), [&]<typename T>(T /*sample*/) {
      (watch_ ? watch_->read : read_) = vm::Reading::StepOf<ReadScalar<Kind, T>>(self);
      if (is_writable_)
        (watch_ ? watch_->write : write_) = vm::Writing::StepOf<WriteScalar<Kind, T>>(self);
    });
  }

  void RefuseIfReadOnly() const {
    if (!is_writable_) FailAsReadOnly(environment_, member_);
  }

  Environment& environment_;
  host::FieldSummary field_;
  const bool is_writable_ = !member_.is(fb::MemberFlags::ReadOnly);
  const Converter* converter_ = nullptr;  // Null until wired.

 private:
  template <typename Kind, typename T>
  [[gnu::always_inline]] static void ReadScalar(vm::Reading reading, Kind* self) {
    void* place = self->FindScalar(reading.owner());
    if (place == nullptr) return reading.Decline();
    reading.Answer(ScalarAt<T>(place).slot());
  }

  template <typename Kind, typename T>
  [[gnu::always_inline]] static void WriteScalar(vm::Writing writing, Kind* self) {
    uint64_t word;
    void* place = self->FindScalar(writing.owner());
    if (place == nullptr || TakeScalar<T>(writing.value(), &word) == nullptr)
      return writing.Decline();
    host::Store(place, host::Load<T>(&word));
  }

  void Wire() {
    field_ = WireField(environment_.binder, member_);
    Object* exception = nullptr;
    if (field_.is_static && !environment_.host.RunStaticConstructor(
                                environment_.binder.ClassOf(*member_.owner), &exception)) {
      FailInMember(environment_, member_, &exception);
    }
    converter_ = &Converter::For(environment_, environment_.binder.SignatureOf(member_).result);
  }
};

class InstanceField final : public Field {
 public:
  using Field::Field;

  [[gnu::always_inline]] void* FindScalar(vm::Slot receiver) const {
    Instance* instance = ToInstance(receiver);
    if (instance == nullptr || !Recall(instance->klass)) return nullptr;
    return instance->fields() + field_.offset;
  }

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
  bool Recall(host::Class* klass) const {
    return klass == last_accepted_ || accepted_.Find(klass) != nullptr;
  }

  void* Locate(lua_State* L, int receiver, Object** pin) {
    Instance* instance = ToInstance(L, receiver);
    if (instance == nullptr || !Recall(instance->klass)) AcceptReceiver(L, receiver, instance);
    return instance->PinFields(environment_.host, pin) + field_.offset;
  }

  void AcceptReceiver(lua_State* L, int receiver, const Instance* instance) {
    Binder& binder = environment_.binder;
    if (instance == nullptr ||
        !binder.IsAssignable(binder.ClassOf(*member_.owner), instance->klass)) {
      FailWithoutReceiver(environment_, L, receiver, member_);
    }
    if (binder.policy() != nullptr) binder.policy()->RequireReceiver(member_, instance->klass);
    last_accepted_ = instance->klass;
    accepted_.Set(environment_.arena, instance->klass, true);
    TakeShortcutsIfScalar<InstanceField>();
  }

  // The classes of the receivers so far.
  AddressMap<host::Class, bool> accepted_;
  host::Class* last_accepted_ = nullptr;
};

class StaticField final : public Field {
 public:
  using Field::Field;

  void* FindScalar(vm::Slot /*receiver*/) const { return place_; }

  void Get(lua_State* L, int /*receiver*/) override {
    const Converter& converter = Located();
    void* value = ZMETA_SCRATCH(converter.layout().scratch_size);
    if (place_ == nullptr) {
      environment_.host.ReadStatic(field_.field, value);
    } else {
      converter.Detach(place_, value);
    }
    converter.Push(L, value);
  }

  void Set(lua_State* L, int /*receiver*/, int value) override {
    RefuseIfReadOnly();
    const Converter& converter = Located();
    void* read = ReadValue(L, value, ZMETA_SCRATCH(converter.layout().scratch_size));
    place_ ? converter.Store(place_, read) : environment_.host.WriteStatic(field_.field, read);
  }

 private:
  const Converter& Located() {
    if (ready_converter_ != nullptr) [[likely]]
      return *ready_converter_;
    if (converter_ != nullptr) return WireOrCount();
    // Only the host can copy a struct's references out from under the collector.
    if (Wired().layout().storage != Storage::kStructWithReferences) {
      place_ = environment_.host.StaticPlace(field_.field);
    }
    if (place_ != nullptr) TakeShortcutsIfScalar<StaticField>();
    return *converter_;
  }

  void* place_ = nullptr;  // Null if the host has to be asked each time.
};

class Property final : public Accessor {
 public:
  Property(Method* getter, Method* setter) : getter_(getter), setter_(setter) {}

  void Get(lua_State* L, int receiver) override {
    if (getter_ == nullptr) Fail(NameOf(setter_->member()), " has no public getter");
    getter_->Call(L, {receiver, 0, 0});
    read_ = getter_->QuickReading().value_or(read_);
  }

  void Set(lua_State* L, int receiver, int value) override {
    if (setter_ == nullptr) FailAsReadOnly(*Environment::Find(L), getter_->member());
    setter_->Call(L, {receiver, value, 1});
    write_ = setter_->QuickWriting().value_or(write_);
  }

 private:
  Method* getter_;
  Method* setter_;
};

}  // namespace

Accessor::Accessor()
    : read_(vm::Reading::StepOf<GetInFrame>(this)), write_(vm::Writing::StepOf<SetInFrame>(this)) {}

FieldAccessor::FieldAccessor(Environment& environment, Member& member)
    : member_(member), earlier_(std::exchange(environment.Get<Newest>().field, this)) {
  if (CrossingWatcher* watcher = CrossingWatcher::Of(environment)) watcher->WatchField(*this);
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
