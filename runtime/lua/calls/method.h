// Calls of one C# method or constructor from Lua.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "runtime/lua/state/address_map.h"
#include "runtime/lua/values/converter.h"
#include "runtime/lua/values/shape.h"
#include "runtime/lua/vm/frames.h"

namespace zmeta::lua {

class Overloads;
class VectorConverter;

class Method {
 public:
  static Method& Of(Environment& environment, Member& member);

  Method(Environment& environment, Member& member) : environment_(environment), member_(member) {}

  Member& member() const { return member_; }

  // Wires the method the first time. Pushes the results and returns their count.
  int Call(lua_State* L, Arguments arguments) { return call_(*this, L, arguments); }

  // Calls a conversion operator, and leaves its result in the scratch of `target`. Returns false,
  // having run no C#, unless it has a quick path for that operand and its result is just a
  // `target`.
  bool ConvertQuickly(lua_State* L, int operand, const Converter& target, void* scratch) const;

  // Once the method is wired, a closure whose context it is can have this as its C function. Null
  // if it has no quick path.
  lua_CFunction quick_function() const { return quick_function_; }
  static bool IsQuickFunction(lua_CFunction function);
  // Likewise, the last step of a shortcut that calls a property's getter or setter.
  std::optional<vm::Reading::Step> QuickReading();
  std::optional<vm::Writing::Step> QuickWriting();

 private:
  enum class Receiver { kNone, kNew, kObject, kValue };

  // A method within these limits has a quick path.
  static constexpr uint32_t kMaxQuickScratchSize = 512;
  static constexpr uint32_t kMaxQuickResultSize = 64;
  // Each parameter has at least two words of scratch.
  static constexpr int kMaxQuickParameters = kMaxQuickScratchSize / (2 * sizeof(uint64_t));

  struct WiredParameter {
    const Converter* converter;
    // Its part of the call's scratch: a word for the address that a by-ref passes, and then the
    // converter's own scratch.
    uint32_t scratch_offset;
    bool takes_argument;
    bool by_ref;
    bool is_out;
    bool is_returned;
    // The default as Lua sees it, or nil where it is all zeros. Unset until a call has needed it.
    Anchor default_value{};
  };

  // A quick path takes each argument as it stands, and hands over to the general one at anything
  // else, errors included. `kCount` is the number of parameters of a method that has a few, all by
  // value, with no defaults and no `params`. For any other method it is kAnySignature.
  static constexpr int kAnySignature = 4;
  struct QuickPath {
    int (*call)(Method&, lua_State*, Arguments);
    lua_CFunction function;
  };
  using QuickPaths = std::array<QuickPath, kAnySignature + 1>;
  template <Receiver kReceiver, int... kCounts>
  static constexpr QuickPaths QuickPathsFor(std::integer_sequence<int, kCounts...> counts);
  static const std::array<QuickPaths, 4>& AllQuickPaths();

  template <Receiver kReceiver, int kCount>
  static int CallQuickly(Method& method, lua_State* L, Arguments arguments);
  template <Receiver kReceiver, int kCount>
  static int CallQuicklyFromClosure(lua_State* L, Method& method);
  template <Receiver kReceiver>
  static void GetQuickly(vm::Reading reading, Method* getter);
  template <Receiver kReceiver>
  static void SetQuickly(vm::Writing writing, Method* setter);
  bool TakeAnyArguments(lua_State* L, Arguments arguments, void** values, std::byte* scratch) const;
  void* TakeParams(lua_State* L, Arguments rest, std::byte* scratch) const;
  static int CallGenerally(Method& method, lua_State* L, Arguments arguments);

  void Wire();
  void ChooseQuickPath();
  // Makes `callee_` right for the receiver's class. False if that class lacks the method.
  bool AcceptReceiver(host::Class* klass, Handle receiver);
  // The same for a class that was accepted before. It runs no C#.
  bool RecallReceiver(host::Class* klass);
  bool IsIrregular(lua_State* L, Arguments arguments) const;
  Pairing Pair(lua_State* L, Arguments arguments);
  void* ReadReceiver(lua_State* L, int index, void* scratch);
  void ReadArguments(lua_State* L, Arguments arguments, void** values, std::byte* scratch);
  void* ReadDefault(lua_State* L, size_t position, void* scratch) const;
  // Returns their count.
  int PushReturnedParameters(lua_State* L, void* const* values) const;
  [[noreturn]] void FailWithException(void* result) const;

  int (*call_)(Method&, lua_State*, Arguments) = CallGenerally;
  lua_CFunction quick_function_ = nullptr;
  Environment& environment_;
  Member& member_;
  std::span<WiredParameter> parameters_;
  std::span<const WiredParameter> fixed_parameters_;  // All but a `params` array.
  const Converter* result_ = nullptr;                 // Null for void.
  const host::Callee* callee_ = nullptr;
  host::Class* owner_class_ = nullptr;
  host::Class* accepted_ = nullptr;                       // The class of the last receiver.
  AddressMap<host::Class, const host::Callee*> callees_;  // For each class that was accepted.

  host::Method* method_ = nullptr;  // Null until wired.
  Receiver receiver_ = Receiver::kNone;
  uint32_t scratch_size_ = 0;
  Arity arity_;
  bool returns_parameters_ = false;
  // These two are null unless the method has `params`.
  const VectorConverter* gatherer_ = nullptr;
  Decisions<Pairing>* last_pairings_ = nullptr;
  Overloads* inference_ = nullptr;  // Of a generic method that is called without type arguments.
};

[[gnu::always_inline]] inline int Method::PushReturnedParameters(lua_State* L,
                                                                 void* const* values) const {
  if (parameters_.size() >= LUA_MINSTACK / 2) ReserveStack(L, static_cast<int>(parameters_.size()));
  int count = 0;
  for (const WiredParameter& parameter : parameters_) {
    const void* address = *values++;
    if (!parameter.is_returned) continue;
    parameter.converter->Push(L, host::Load<void*>(address));
    ++count;
  }
  return count;
}

// The arguments of a method's closure. Unless it is static, the first is the receiver, or for a
// constructor the type table.
inline Arguments ClosureArguments(lua_State* L, bool is_static) {
  return is_static ? Arguments{0, 1, vm::Count(L)} : Arguments{1, 2, vm::Count(L) - 1};
}

// The place that a by-ref argument names, if it is an unboxed struct of the parameter's own type.
inline void* FindStructVariable(vm::Slot argument, const Converter& converter, void* scratch) {
  Instance* instance = ToInstance(argument);
  if (instance == nullptr || instance->form() == Form::kObject ||
      &instance->view->type != &converter.type()) {
    return nullptr;
  }
  return instance->PinValue(converter.environment().host, static_cast<Object**>(scratch));
}

// A last line for the error of a call that does not fit, if the mistake is a common one.
std::string_view HintAtCall(Environment& environment, lua_State* L, const Member& member,
                            Arguments arguments);

// Throws, suggesting the colon.
[[noreturn]] void FailWithoutReceiver(Environment& environment, lua_State* L, int index,
                                      const Member& member);

}  // namespace zmeta::lua
