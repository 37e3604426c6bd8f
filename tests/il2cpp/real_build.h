// The fixture for tests on a real IL2CPP build. Objects are held in local variables, which IL2CPP's
// collector sees.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "platform/library.h"
#include "runtime/host/host.h"
#include "runtime/host/reflection.h"
#include "tests/il2cpp/fails_with.h"

namespace zmeta::host {

// As in tests/fixtures.
struct ThreeFloats {
  bool operator==(const ThreeFloats&) const = default;
  float x, y, z;
};

// What a call left in its result.
struct Outcome {
  // These fail the test if the call did the other thing.
  template <typename T>
  T As() const {
    RequireReturned();
    return Load<T>(bytes.data());
  }
  Object* object() const { return As<Object*>(); }
  std::string text() const;
  std::string thrown() const;  // The exception's type, message and stack.

  void RequireReturned() const;

  Host* host;
  bool returned = false;
  alignas(8) std::array<std::byte, 128> bytes{};
};

class RealBuild : public testing::Test {
 protected:
  void SetUp() override;

  static Library library() { return Library::OfProcess(); }

  // These skip the test if the class library lacks it. `name` includes the namespace.
  Class* Find(const std::string& name, const char* assembly = "mscorlib");
  Class* Fixture(const std::string& name) { return Find(name, "Fixtures"); }
  Class* Close(const std::string& name, const std::vector<Class*>& arguments);
  // As "Max(System.Int32,System.Int32)".
  Method* MethodOf(Class* klass, const std::string& signature);
  // Skips the test if the Player has code only for the instantiations that its C# uses.
  void NeedFullSharing();

  Object* String(std::u16string_view text);
  Class* ClassOf(Object* object);

  template <typename T>
  Object* Box(Class* klass, T value) {
    Object* box = nullptr;
    host_->NewObject(klass, &box);
    Store(BoxedValue(box), value);
    return box;
  }

  template <typename... Values>
  Outcome Call(const Callee& callee, Values... values) {
    std::array<void*, sizeof...(Values) + 1> arguments{&values...};
    Outcome outcome{host_.get()};
    outcome.returned = callee(arguments.data(), outcome.bytes.data());
    return outcome;
  }

  template <typename... Values>
  Outcome Call(Class* klass, const std::string& signature, Values... values) {
    return Call(host_->Prepare(MethodOf(klass, signature)), values...);
  }

  template <typename... Values>
  Outcome CallVirtual(Class* klass, const std::string& signature, Object* receiver,
                      Values... values) {
    return Call(host_->PrepareOverride(MethodOf(klass, signature), &receiver), receiver, values...);
  }

  template <typename... Values>
  Outcome New(Class* klass, const std::string& parameters, Values... values) {
    return Call(klass, ".ctor" + parameters, nullptr, values...);
  }

  std::unique_ptr<Host> host_;
};

}  // namespace zmeta::host
