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
    arity_ = ArityOf(signature, environment_.dialect->name());
    if (signature.is_variadic) last_pairings_ = &environment_.arena.New<Decisions<Pairing>>();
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
  if (parameters_.size() > kMaxQuickParameters || scratch_size_ > kMaxQuickScratchSize ||
      member_.is(fb::MemberFlags::ReturnsByRef)) {
    return false;
  }
  for (size_t i = 0; i < parameters_.size(); ++i) {
    if (parameters_[i].converter->layout().width > 1 || member_.signature->parameters[i].by_ref()) {
      return false;
    }
  }
  return result_ == nullptr ||
         (result_->layout().size <= kMaxQuickResultSize && result_->layout().width == 1);
}

bool Method::RecallReceiver(host::Class* klass) {
  const host::Callee* const* callee = callees_.Find(klass);
  if (callee == nullptr) return false;
  callee_ = *callee;
  accepted_ = klass;
  return true;
}

bool Method::AcceptReceiver(host::Class* klass, Handle receiver) {
  if (klass == accepted_ || RecallReceiver(klass)) return true;
  Binder& binder = environment_.binder;
  if (!binder.IsAssignable(owner_class_, klass)) return false;
  const host::Callee* callee = callee_;
  if (member_.is(fb::MemberFlags::Virtual)) {
    callee = WithErrorPrefix([&] { return NameOf(member_); },
                             [&] { return &binder.OverrideOf(method_, klass, receiver); });
  }
  callees_.Set(environment_.arena, klass, callee);
  return RecallReceiver(klass);
}

template <Method::Receiver kReceiver, int kCount>
int Method::CallQuickly(Method& method, lua_State* L, Arguments arguments) {
  const int count = kCount == kAnyCount ? static_cast<int>(method.parameters_.size()) : kCount;
  if (arguments.count != count) [[unlikely]]
    return CallGenerally(method, L, arguments);

  std::array<void*, kMaxQuickParameters + 1> values;
  [[maybe_unused]] Object* pin;
  [[maybe_unused]] void* self;
  if constexpr (kReceiver == Receiver::kValue) {
    Instance* instance = ToInstance(vm::Within(L, arguments.receiver));
    if (instance == nullptr || instance->klass != method.owner_class_) [[unlikely]]
      return CallGenerally(method, L, arguments);
    self = instance->PinValue(method.environment_.host, &pin);
    values[0] = &self;
  } else if constexpr (kReceiver == Receiver::kObject) {
    Instance* instance = ToInstance(vm::Within(L, arguments.receiver), Form::kObject);
    if (instance == nullptr || (instance->klass != method.accepted_ &&
                                !method.RecallReceiver(instance->klass))) [[unlikely]]
      return CallGenerally(method, L, arguments);
    values[0] = instance->reference;
  }

  constexpr int kFirstValue = kReceiver == Receiver::kNone ? 0 : 1;
  std::array<uint64_t, kMaxQuickScratchSize / sizeof(uint64_t)> scratch;
#pragma GCC unroll 2
  for (int i = 0; i < count; ++i) {
    const WiredParameter& parameter = method.parameters_[i];
    void* value = parameter.converter->Take(L, vm::Within(L, arguments.first + i),
                                            reinterpret_cast<std::byte*>(scratch.data()) + parameter.scratch_offset);
    if (value == nullptr) [[unlikely]]
      return CallGenerally(method, L, arguments);
    values[kFirstValue + i] = value;
  }

  std::array<uint64_t, kMaxQuickResultSize / sizeof(uint64_t)> result{};
  if (!(*method.callee_)(values.data(), result.data())) method.FailWithException(result.data());
  if (method.result_ == nullptr) return 0;
  method.result_->Push(L, result.data());
  return 1;
}

void Method::FailWithException(void* result) const {
  Fail(NameOf(member_), ": ",
       host::DescribeException(environment_.host, static_cast<Handle>(result)));
}

void FailWithoutReceiver(Environment& environment, lua_State* L, int index, const Member& member) {
  const bool is_call = member.record->kind() == fb::MemberKind::Method &&
                       !IsPlainAccessor(member) &&
                       ToInstance(vm::At(L, index), Form::kReleased) == nullptr;
  Fail(NameOf(member), ": expected a ", NameOf(*member.owner), " as the receiver, got ",
       Describe(environment, L, index),
       is_call ? Concat(". Call it with a colon, as in obj:", member.name(), "()") : "");
}

}  // namespace zmeta::lua
