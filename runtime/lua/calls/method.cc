// Wiring a Method, and finding what it calls for each class of receiver.
#include "runtime/lua/calls/method.h"

#include <algorithm>
#include <array>

#include "runtime/binding/wiring.h"
#include "runtime/lua/calls/thrown.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/describe.h"
#include "runtime/lua/values/vector_converter.h"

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
    // Wiring that fails is tried again at each call, and must not take more of the arena each time.
    if (parameters_.empty() && !signature.parameters.empty()) {
      parameters_ = environment_.arena.NewArray<WiredParameter>(signature.parameters.size());
      if (signature.is_variadic) last_pairings_ = &environment_.arena.New<Decisions<Pairing>>();
    }
    scratch_size_ = 0;
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const Parameter& parameter = signature.parameters[i];
      parameters_[i] = {&Converter::For(environment_, parameter),
                        scratch_size_,
                        parameter.argument_count(environment_.dialect->name()) > 0,
                        parameter.by_ref(),
                        parameter.is_out(),
                        parameter.is_returned()};
      scratch_size_ += sizeof(uint64_t) + parameters_[i].converter->layout().scratch_size;
      returns_parameters_ |= parameter.is_returned();
    }
    if (scratch_size_ > kMaxScratchSize) Fail("its arguments exceed ", kMaxScratchSize, " bytes");
    arity_ = ArityOf(signature, environment_.dialect->name());
    fixed_parameters_ = parameters_.first(signature.fixed_parameters().size());
    if (signature.is_variadic) {
      gatherer_ = &VectorConverter::Of(environment_, *signature.parameters.back().type);
    }
    if (signature.has_result()) {
      result_ = &Converter::For(environment_, signature.result);
    }

    if (member_.is_constructor()) {
      receiver_ = Receiver::kNew;
    } else if (!member_.is(fb::MemberFlags::Static)) {
      receiver_ = IsValueType(member_.owner->kind) ? Receiver::kValue : Receiver::kObject;
    }
    if (receiver_ != Receiver::kObject || !member_.is(fb::MemberFlags::Virtual)) {
      callee_ = &binder.Keep({environment_.host.Prepare(method), &member_, method, nullptr});
    }
  });

  owner_class_ = binder.ClassOf(*member_.owner);
  method_ = method;
  ChooseQuickPath();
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
  if (binder.policy() != nullptr) binder.policy()->RequireReceiver(member_, klass);
  const host::Callee* callee = callee_;
  if (member_.is(fb::MemberFlags::Virtual)) {
    callee = WithErrorPrefix([&] { return NameOf(member_); },
                             [&] { return &binder.OverrideOf(method_, klass, receiver); });
  }
  callees_.Set(environment_.arena, klass, callee);
  return RecallReceiver(klass);
}

void Method::FailWithException(void* result) const {
  FailInMember(environment_, member_, static_cast<Handle>(result));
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
