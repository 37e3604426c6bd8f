// Calls of one C# method or constructor from Lua.
#pragma once

#include "runtime/lua/converter.h"

namespace zmeta::lua {

// Where on the Lua stack a call's values lie.
struct Arguments {
  int end() const { return first + count; }

  int receiver;  // Only an instance method reads it.
  int first;
  int count;
};

class Method {
 public:
  static Method& Of(Environment& environment, MemberBinding& member);

  Method(Environment& environment, MemberBinding& member)
      : environment_(environment), member_(member) {}

  MemberBinding& member() const { return member_; }

  // Wires the method the first time. Pushes the results and returns their count.
  int Call(lua_State* L, Arguments arguments) { return call_(*this, L, arguments); }

 private:
  enum class Receiver { kNone, kNew, kObject, kValue };

  // The quick path takes exactly the declared arguments, by value, if they fit these.
  static constexpr int kMaxQuickParameters = 8;
  static constexpr uint32_t kMaxQuickResultSize = 64;

  struct Parameter {
    const Converter* converter;
    uint32_t scratch_offset;  // Of a word for the address that a by-ref passes, then the scratch.
  };

  // The quick path hands over to the general one at anything unusual, errors included.
  // A `kCount` other than kAnyCount is that of the parameters, which lets the compiler drop a loop.
  static constexpr int kAnyCount = -1;
  template <Receiver kReceiver, int kCount>
  static int CallQuickly(Method& method, lua_State* L, Arguments arguments);
  template <Receiver kReceiver>
  void TakeQuickPath();
  static int CallGenerally(Method& method, lua_State* L, Arguments arguments);

  void Wire();
  bool IsQuick() const;
  // Makes `callee_` right for the receiver's class. False if that class lacks the method.
  bool Admit(host::Class* klass, Handle receiver);
  void* ReadReceiver(lua_State* L, int index, void* scratch);
  void ReadArguments(lua_State* L, Arguments arguments, void** values, std::byte* scratch) const;
  int PushResults(lua_State* L, void* result, void* const* values) const;
  [[noreturn]] void FailWithException(void* result) const;

  int (*call_)(Method&, lua_State*, Arguments) = CallGenerally;
  Environment& environment_;
  MemberBinding& member_;
  std::span<Parameter> parameters_;
  const Converter* result_ = nullptr;  // Null for void.
  const host::Callee* callee_ = nullptr;
  host::Class* admitted_ = nullptr;  // The class of the last receiver.

  host::Method* method_ = nullptr;  // Null until wired.
  Receiver receiver_ = Receiver::kNone;
  uint32_t scratch_size_ = 0;
  Overloads* inference_ = nullptr;  // Of a generic method that is called without type arguments.
};

// A last line for the error of a call that does not fit, if the mistake is a common one.
std::string_view HintAtCall(Environment& environment, lua_State* L, const MemberBinding& member,
                            Arguments arguments);

// Throws, suggesting the colon.
[[noreturn]] void FailWithoutReceiver(Environment& environment, lua_State* L, int index,
                                      const MemberBinding& member);

}  // namespace zmeta::lua
