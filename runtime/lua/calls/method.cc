// Wiring a Method, and its quick path.
#include "runtime/lua/calls/method.h"

#include <algorithm>
#include <array>

#include "runtime/binding/wiring.h"
#include "runtime/host/reflection.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/describe.h"

namespace zmeta::lua {
namespace {

// The most of the C stack that one call's arguments may take.
constexpr uint32_t kMaxScratchSize = 128 << 10;

struct Methods {
  SideTable<Member, Method> by_member;
};

}  // namespace

Method& Method::Of(Environment& environment, Member& member) {
  auto& methods = environment.Get<Methods>().by_member;
  if (Method* method = methods.Find(member)) return *method;
  if (!member.is_method()) member.plan().file().FailAsInvalid("a field is listed as a method");
  return *methods.Set(member, &environment.arena.New<Method>(environment, member));
}

void Method::Wire() {
  Binder& binder = environment_.binder;
  const Statistics::Timer timer(binder.statistics(), Phase::kWiring);
  host::Method* method = WireMethod(binder, member_);
  const auto name = [&] { return NameOf(member_); };
  WithErrorPrefix(name, [&] {
    const Signature& signature = binder.SignatureOf(member_);
    parameters_ = environment_.arena.NewArray<WiredParameter>(signature.parameters.size());
    scratch_size_ = 0;
    for (size_t i = 0; i < parameters_.size(); ++i) {
      parameters_[i] = {&Converter::For(environment_, signature.parameters[i]), scratch_size_};
      scratch_size_ += sizeof(uint64_t) + parameters_[i].converter->layout().scratch_size;
    }
    if (scratch_size_ > kMaxScratchSize) Fail("its arguments exceed ", kMaxScratchSize, " bytes");
    if (signature.has_result()) {
      result_ = &Converter::For(environment_, signature.result);
    }

    if (member_.is_constructor()) {
      receiver_ = Receiver::kNew;
    } else if (!member_.is(fb::MemberFlags::Static)) {
      receiver_ = IsValueType(member_.owner->kind) ? Receiver::kValue : Receiver::kObject;
    }
    if (receiver_ != Receiver::kObject || !member_.is(fb::MemberFlags::Virtual)) {
      callee_ = &environment_.arena.New<host::Callee>(environment_.host.Prepare(method));
    }
  });

  owner_class_ = binder.ClassOf(*member_.owner);
  method_ = method;
  if (!IsQuick()) return;
  switch (receiver_) {
    case Receiver::kNone:
      return TakeQuickPath<Receiver::kNone>();
    case Receiver::kNew:
      return TakeQuickPath<Receiver::kNew>();
    case Receiver::kObject:
      return TakeQuickPath<Receiver::kObject>();
    case Receiver::kValue:
      return TakeQuickPath<Receiver::kValue>();
  }
}

template <Method::Receiver kReceiver>
void Method::TakeQuickPath() {
  constexpr std::array kPaths = {CallQuickly<kReceiver, 0>, CallQuickly<kReceiver, 1>,
                                 CallQuickly<kReceiver, 2>, CallQuickly<kReceiver, kAnyCount>};
  call_ = kPaths[std::min(parameters_.size(), kPaths.size() - 1)];
}

bool Method::IsQuick() const {
  if (parameters_.size() > kMaxQuickParameters || member_.is(fb::MemberFlags::ReturnsByRef)) {
    return false;
  }
  for (size_t i = 0; i < parameters_.size(); ++i) {
    if (!parameters_[i].converter->layout().is_quick || member_.signature->parameters[i].by_ref()) {
      return false;
    }
  }
  return result_ == nullptr ||
         (result_->layout().size <= kMaxQuickResultSize && result_->layout().width == 1);
}

bool Method::AcceptReceiver(host::Class* klass, Handle receiver) {
  Binder& binder = environment_.binder;
  if (!binder.IsAssignable(owner_class_, klass)) return false;
  if (member_.is(fb::MemberFlags::Virtual)) {
    callee_ = WithErrorPrefix([&] { return NameOf(member_); },
                              [&] { return &binder.OverrideOf(method_, klass, receiver); });
  }
  accepted_ = klass;
  return true;
}

template <Method::Receiver kReceiver, int kCount>
int Method::CallQuickly(Method& method, lua_State* L, Arguments arguments) {
  const int count = kCount == kAnyCount ? static_cast<int>(method.parameters_.size()) : kCount;
  if (arguments.count != count) return CallGenerally(method, L, arguments);

  std::array<void*, kMaxQuickParameters + 1> values;
  [[maybe_unused]] Object* pin = nullptr;
  [[maybe_unused]] void* self = nullptr;
  if constexpr (kReceiver == Receiver::kObject || kReceiver == Receiver::kValue) {
    Instance* instance = ToInstance(L, arguments.receiver, method.environment_);
    if (instance == nullptr) return CallGenerally(method, L, arguments);
    if constexpr (kReceiver == Receiver::kValue) {
      if (instance->klass != method.owner_class_) return CallGenerally(method, L, arguments);
      self = instance->PinValue(method.environment_.host, &pin);
      values[0] = &self;
    } else {
      if (instance->form != Form::kObject) return CallGenerally(method, L, arguments);
      if (instance->klass != method.accepted_) {
        // AcceptReceiver can run C#, and through it a script that releases the receiver. So start
        // again.
        const bool accepted = method.AcceptReceiver(instance->klass, instance->reference);
        return (accepted ? CallQuickly<kReceiver, kCount> : CallGenerally)(method, L, arguments);
      }
      values[0] = instance->reference;
    }
  }

  // Converting an argument can run C#, and through it a script that calls this method on another
  // class. That would change `callee_`, so it is read first.
  const host::Callee& callee = *method.callee_;
  constexpr int kFirstValue = kReceiver == Receiver::kNone ? 0 : 1;
  std::array<uint64_t, kMaxQuickParameters> scratch;
#pragma GCC unroll 2
  for (int i = 0; i < count; ++i) {
    void* value = method.parameters_[i].converter->ReadHot(L, arguments.first + i, &scratch[i]);
    if (value == nullptr) return CallGenerally(method, L, arguments);
    values[kFirstValue + i] = value;
  }

  std::array<uint64_t, kMaxQuickResultSize / sizeof(uint64_t)> result{};
  if (!callee(values.data(), result.data())) method.FailWithException(result.data());
  if (method.result_ == nullptr) return 0;
  method.result_->PushHot(L, result.data());
  return 1;
}

void Method::FailWithException(void* result) const {
  Fail(NameOf(member_), ": ",
       host::DescribeException(environment_.host, static_cast<Handle>(result)));
}

void FailWithoutReceiver(Environment& environment, lua_State* L, int index, const Member& member) {
  const bool is_call = member.record->kind() == fb::MemberKind::Method &&
                       !IsPlainAccessor(member) &&
                       ToTagged(L, index, DeadTag(environment)) == nullptr;
  Fail(NameOf(member), ": expected a ", NameOf(*member.owner), " as the receiver, got ",
       Describe(environment, L, index),
       is_call ? Concat(". Call it with a colon, as in obj:", member.name(), "()") : "");
}

}  // namespace zmeta::lua
