// A Method's quick paths.
#include <algorithm>
#include <cstring>

#include "runtime/lua/calls/method.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/vector_converter.h"

namespace zmeta::lua {

// A call may leave out what has a default, once the general path has fetched that default.
bool Method::TakeAnyArguments(lua_State* L, Arguments arguments, void** values,
                              std::byte* scratch) const {
  if (arguments.count < arity_.least) return false;
  int index = arguments.first;
  for (const WiredParameter& parameter : fixed_parameters_) {
    const Converter& converter = *parameter.converter;
    const bool is_given = parameter.takes_argument && index < arguments.end();
    if (!is_given && !parameter.is_out && !parameter.default_value) return false;
    const vm::Slot argument = is_given ? vm::Within(L, index++) : parameter.default_value.slot();
    std::byte* address = scratch + parameter.scratch_offset;
    std::byte* own = address + sizeof(uint64_t);
    void* value = nullptr;
    if (!parameter.by_ref) {
      value = is_given || !argument.is_nil() ? converter.Take(L, argument, own)
                                             : ZeroWords(own, converter.layout().size);
    } else if (argument.is_nil() && (parameter.is_out || !is_given)) {
      host::Store(address, ZeroWords(own, converter.layout().size));
      value = address;
    } else {
      void* variable = is_given ? FindStructVariable(argument, converter, own) : nullptr;
      // Light userdata may be an opaque handle.
      if (variable == nullptr && !argument.is_pointer()) {
        variable = converter.Take(L, argument, own);
        if (variable != nullptr) variable = converter.Detach(variable, own);
      }
      host::Store(address, variable);
      value = variable ? address : nullptr;
    }
    if (value == nullptr) return false;
    *values++ = value;
  }
  if (gatherer_ == nullptr) return index == arguments.end();
  *values = TakeParams(L, {0, index, arguments.end() - index}, scratch);
  return *values != nullptr;
}

// A lone value may be the array or its one element, so the general path must have paired a value of
// that shape before. A dialect may amend a lone nil or table, so those are always left to it.
[[gnu::noinline]] void* Method::TakeParams(lua_State* L, Arguments rest, std::byte* scratch) const {
  const WiredParameter& array = parameters_.back();
  std::byte* own = scratch + array.scratch_offset + sizeof(uint64_t);
  if (rest.count == 1) {
    const vm::Slot lone = vm::Within(L, rest.first);
    if (lone.is_nil() || lone.is_table()) return nullptr;
    const Pairing* pairing = last_pairings_->Find(environment_, L, rest);
    if (pairing == nullptr) return nullptr;
    if (*pairing == Pairing::kDeclared) return array.converter->Take(L, lone, own);
  }
  return gatherer_->TakeAll(L, rest, own);
}

template <Method::Receiver kReceiver, int kCount>
[[gnu::always_inline]] inline int Method::CallQuickly(Method& method, lua_State* L,
                                                      Arguments arguments) {
  if (kCount == kAnySignature ? arguments.count < 0 : arguments.count != kCount) [[unlikely]]
    return CallGenerally(method, L, arguments);

  std::array<void*, (kCount == kAnySignature ? kMaxQuickParameters : kCount) + 1> values;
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
    if (instance == nullptr) [[unlikely]]
      return CallGenerally(method, L, arguments);
    values[0] = instance->reference;
    if (instance->klass != method.accepted_) [[unlikely]] {
      if (!method.RecallReceiver(instance->klass)) return CallGenerally(method, L, arguments);
    }
  }

  void** parameter_values = values.data() + (kReceiver == Receiver::kNone ? 0 : 1);
  std::array<uint64_t, kMaxQuickScratchSize / sizeof(uint64_t)> words;
  auto* scratch = reinterpret_cast<std::byte*>(words.data());
  if constexpr (kCount == kAnySignature) {
    if (!method.TakeAnyArguments(L, arguments, parameter_values, scratch)) [[unlikely]]
      return CallGenerally(method, L, arguments);
  } else {
#pragma GCC unroll 3
    for (int i = 0; i < kCount; ++i) {
      const WiredParameter& parameter = method.parameters_[i];
      parameter_values[i] = parameter.converter->Take(L, vm::Within(L, arguments.first + i),
                                                      scratch + parameter.scratch_offset);
      if (parameter_values[i] == nullptr) [[unlikely]]
        return CallGenerally(method, L, arguments);
    }
  }

  std::array<uint64_t, kMaxQuickResultSize / sizeof(uint64_t)> result{};
  if (!(*method.callee_)(values.data(), result.data())) method.FailWithException(result.data());
  int count = 0;
  if (method.result_ != nullptr) {
    method.result_->Push(L, result.data());
    count = 1;
  }
  if (kCount == kAnySignature && method.returns_parameters_) {
    count += method.PushReturnedParameters(L, parameter_values);
  }
  return count;
}

template <Method::Receiver kReceiver, int kCount>
[[gnu::always_inline]] inline int Method::CallQuicklyFromClosure(lua_State* L, Method& method) {
  return CallQuickly<kReceiver, kCount>(method, L,
                                        ClosureArguments(L, kReceiver == Receiver::kNone));
}

template <Method::Receiver kReceiver, int... kCounts>
constexpr Method::QuickPaths Method::QuickPathsFor(
    std::integer_sequence<int, kCounts...> /*counts*/) {
  return {QuickPath{[](Method& method, lua_State* L, Arguments arguments) {
                      return CallQuickly<kReceiver, kCounts>(method, L, arguments);
                    },
                    Entry<CallQuicklyFromClosure<kReceiver, kCounts>>}...};
}

// In the order of Receiver.
const std::array<Method::QuickPaths, 4>& Method::AllQuickPaths() {
  constexpr auto kCounts = std::make_integer_sequence<int, kAnySignature + 1>();
  static constexpr std::array kPaths = {
      QuickPathsFor<Receiver::kNone>(kCounts), QuickPathsFor<Receiver::kNew>(kCounts),
      QuickPathsFor<Receiver::kObject>(kCounts), QuickPathsFor<Receiver::kValue>(kCounts)};
  return kPaths;
}

bool Method::IsQuickFunction(lua_CFunction function) {
  for (const QuickPaths& paths : AllQuickPaths()) {
    for (const QuickPath& path : paths) {
      if (path.function == function) return true;
    }
  }
  return false;
}

template <Method::Receiver kReceiver>
[[gnu::always_inline]] inline void Method::GetQuickly(vm::Reading reading, Method* getter) {
  GuardInFrame(
      reading, [&]() __attribute__((always_inline)) {
        CallQuickly<kReceiver, 0>(*getter, reading.state(), {kSelf, 0, 0});
      });
}

template <Method::Receiver kReceiver>
[[gnu::always_inline]] inline void Method::SetQuickly(vm::Writing writing, Method* setter) {
  GuardInFrame(
      writing, [&]() __attribute__((always_inline)) {
        CallQuickly<kReceiver, 1>(*setter, writing.state(), {kSelf, kValue, 1});
      });
}

std::optional<vm::Reading::Step> Method::QuickReading() {
  if (call_ != AllQuickPaths()[static_cast<size_t>(receiver_)][0].call) return std::nullopt;
  if (receiver_ == Receiver::kNone) return vm::Reading::StepOf<GetQuickly<Receiver::kNone>>(this);
  if (receiver_ == Receiver::kValue) return vm::Reading::StepOf<GetQuickly<Receiver::kValue>>(this);
  if (receiver_ == Receiver::kObject)
    return vm::Reading::StepOf<GetQuickly<Receiver::kObject>>(this);
  return std::nullopt;
}

std::optional<vm::Writing::Step> Method::QuickWriting() {
  if (call_ != AllQuickPaths()[static_cast<size_t>(receiver_)][1].call) return std::nullopt;
  if (receiver_ == Receiver::kNone) return vm::Writing::StepOf<SetQuickly<Receiver::kNone>>(this);
  if (receiver_ == Receiver::kValue) return vm::Writing::StepOf<SetQuickly<Receiver::kValue>>(this);
  if (receiver_ == Receiver::kObject)
    return vm::Writing::StepOf<SetQuickly<Receiver::kObject>>(this);
  return std::nullopt;
}

bool Method::ConvertQuickly(lua_State* L, int operand, const Converter& target,
                            void* scratch) const {
  if (call_ != AllQuickPaths()[static_cast<size_t>(Receiver::kNone)][1].call ||
      result_ != &target || member_.signature->result.rule.kind != fb::MarshalKind::Default) {
    return false;
  }
  void* value = parameters_[0].converter->Take(L, vm::At(L, operand), ZMETA_SCRATCH(scratch_size_));
  if (value == nullptr) return false;
  if (!(*callee_)(&value, ZeroWords(scratch, target.layout().size))) FailWithException(scratch);
  return true;
}

void Method::ChooseQuickPath() {
  const auto is_wide = [](const Converter* converter) { return converter->layout().width > 1; };
  const bool has_quick_result =
      result_ == nullptr || (result_->layout().size <= kMaxQuickResultSize && !is_wide(result_));
  if (scratch_size_ > kMaxQuickScratchSize || member_.is(fb::MemberFlags::ReturnsByRef) ||
      !has_quick_result) {
    return;
  }
  size_t count = std::min<size_t>(parameters_.size(), kAnySignature);
  for (size_t i = 0; i < parameters_.size(); ++i) {
    if (is_wide(parameters_[i].converter)) return;
    if (parameters_[i].by_ref || member_.signature->parameters[i].has_default()) {
      count = kAnySignature;
    }
  }
  if (gatherer_ != nullptr) {
    // Only a faulty assembly has a `params` array that is passed by reference.
    if (parameters_.back().by_ref) return;
    count = kAnySignature;
  }
  const QuickPath& path = AllQuickPaths()[static_cast<size_t>(receiver_)][count];
  call_ = path.call;
  quick_function_ = path.function;
}

}  // namespace zmeta::lua
