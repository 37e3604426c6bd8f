#include <functional>

#include "runtime/host/il2cpp/il2cpp_host.h"
#include "tests/conformance/find_function.h"
#include "tests/il2cpp/real_build.h"

namespace zmeta::host {
namespace {

std::function<CallbackOutcome(uint64_t id, void** arguments, void* result)> script;

class RealDelegates : public RealBuild {
 protected:
  RealDelegates() {
    callback_handler = [](uint64_t id, void** arguments, void* result) {
      return script(id, arguments, result);
    };
  }

  Object* Target(int64_t id) {
    Object* target = nullptr;
    host_->NewObject(host_->CallbackTargetClass(nullptr), &target);
    Holder::Of(target).id = id;
    return target;
  }

  Object* Delegate(Class* klass, Object* target) {
    Object* delegate = nullptr;
    host_->NewDelegate(
        klass, &target, [](Class*) { return false; }, &delegate);
    return delegate;
  }

  // Sorts a List<T> of two with a Comparison<T> on the `key` of each, and returns the new first.
  template <typename T, typename Key>
  T Least(Class* element, const std::string& name, T a, T b, Key key) {
    script = [&](uint64_t, void** arguments, void* result) {
      Store<int32_t>(result, key(Load<T>(arguments[0])) - key(Load<T>(arguments[1])));
      return CallbackOutcome::kDone;
    };
    Class* klass = Close("System.Collections.Generic.List`1", {element});
    Object* list = New(klass, "()").object();
    for (const T& item : {a, b}) Call(klass, "Add(" + name + ")", list, item).RequireReturned();
    Object* comparison = Delegate(Close("System.Comparison`1", {element}), Target(1));
    Call(klass, "Sort(System.Comparison<" + name + ">)", list, comparison).RequireReturned();
    return Call(klass, "get_Item(System.Int32)", list, 0).template As<T>();
  }

  std::vector<Class*> AllDelegateClasses();
  void CheckRoundTrip(Class* klass);
};

TEST_F(RealDelegates, CompiledAndFullySharedCodeBothCallBack) {
  NeedFullSharing();
  EXPECT_EQ(Least(Find("System.Int32"), "System.Int32", 9, 4, [](int value) { return value; }), 4);
  EXPECT_EQ(
      Least(Fixture("Structs.ThreeFloats"), "Structs.ThreeFloats", ThreeFloats{1, 2, 9},
            ThreeFloats{3, 4, 5}, [](ThreeFloats value) { return static_cast<int>(value.z); }),
      (ThreeFloats{3, 4, 5}));
  Object* shorter = String(u"b");
  EXPECT_EQ(Least(Find("System.String"), "System.String", String(u"aa"), shorter,
                  [](Object* value) { return static_cast<int>(StringText(value).size()); }),
            shorter);
}

TEST_F(RealDelegates, AReferenceAndAFloatInAndAStructOut) {
  NeedFullSharing();
  script = [](uint64_t id, void** arguments, void* result) {
    const size_t length = StringText(Load<Object*>(arguments[0])).size();
    Store(result, ThreeFloats{static_cast<float>(id), static_cast<float>(length),
                              Load<float>(arguments[1])});
    return CallbackOutcome::kDone;
  };
  Class* klass = Close("System.Func`3", {Find("System.String"), Find("System.Single"),
                                         Fixture("Structs.ThreeFloats")});
  Object* delegate = Delegate(klass, Target(7));
  host_ = NewIl2CppHost(library());
  EXPECT_EQ(Call(klass, "Invoke(System.String,System.Single)", delegate, String(u"ab"), 0.5F)
                .As<ThreeFloats>(),
            (ThreeFloats{7, 2, 0.5F}));
}

TEST_F(RealDelegates, OneOfTheSameClassAndTargetIsEqualAndRemovesIt) {
  NeedFullSharing();
  std::vector<uint64_t> called;
  script = [&](uint64_t id, void**, void*) {
    called.push_back(id);
    return CallbackOutcome::kDone;
  };
  Class* base = Find("System.Delegate");
  const std::string both = "(System.Delegate,System.Delegate)";
  for (Class* klass : {Find("System.Action"), Close("System.Func`1", {Find("System.Single")})}) {
    Object* target = Target(1);
    Object* first = Delegate(klass, target);
    Object* second = Delegate(klass, Target(2));
    Object* again = Delegate(klass, target);
    EXPECT_TRUE(CallVirtual(base, "Equals(System.Object)", first, again).As<bool>());
    EXPECT_FALSE(CallVirtual(base, "Equals(System.Object)", first, second).As<bool>());
    called.clear();
    Object* combined = Call(base, "Combine" + both, first, second).object();
    Call(klass, "Invoke()", combined).RequireReturned();
    Call(klass, "Invoke()", Call(base, "Remove" + both, combined, again).object())
        .RequireReturned();
    EXPECT_EQ(called, (std::vector<uint64_t>{1, 2, 2}));
  }
}

TEST_F(RealDelegates, AFailureThrowsItsException) {
  NeedFullSharing();
  script = [](uint64_t id, void**, void*) {
    CallbackFailure() = u"it went wrong";
    return static_cast<CallbackOutcome>(id);
  };
  for (Class* klass : {Find("System.Action"), Close("System.Func`1", {Find("System.Single")})}) {
    const auto thrown = [&](CallbackOutcome outcome) {
      const std::string text =
          Call(klass, "Invoke()", Delegate(klass, Target(static_cast<int>(outcome)))).thrown();
      return text.substr(0, text.find_first_of("\r\n"));
    };
    EXPECT_EQ(thrown(CallbackOutcome::kScriptError), "ZLua.LuaScriptException: it went wrong");
    EXPECT_EQ(thrown(CallbackOutcome::kDisposed), "System.ObjectDisposedException: it went wrong");
    EXPECT_EQ(thrown(CallbackOutcome::kWrongThread),
              "System.InvalidOperationException: it went wrong");
  }
}

// The Host cannot list classes, so this asks IL2CPP. It leaves out generic definitions.
std::vector<Class*> RealDelegates::AllDelegateClasses() {
  const auto ask = [](const char* function, auto... arguments) {
    return reinterpret_cast<void* (*)(decltype(arguments)...)>(FindFunction(function))(
        arguments...);
  };
  Class* base = Find("System.MulticastDelegate");
  std::vector<Class*> classes;
  size_t count = 0;
  auto** assemblies =
      static_cast<void**>(ask("il2cpp_domain_get_assemblies", ask("il2cpp_domain_get"), &count));
  for (void* assembly : std::span(assemblies, count)) {
    void* image = ask("il2cpp_assembly_get_image", assembly);
    const auto class_count = reinterpret_cast<size_t>(ask("il2cpp_image_get_class_count", image));
    for (size_t i = 0; i < class_count; ++i) {
      auto* klass = static_cast<Class*>(ask("il2cpp_image_get_class", image, i));
      if (ask("il2cpp_class_get_parent", klass) == base &&
          host_->QualifiedName(klass).find('`') == std::string::npos) {
        classes.push_back(klass);
      }
    }
  }
  return classes;
}

// Nothing follows the references, so any bits will do for them too. Padding need not survive a
// call, so a struct is compared by the first byte of each word.
void RealDelegates::CheckRoundTrip(Class* klass) {
  void* cursor = nullptr;
  Method* invoke = host_->NextMethod(klass, &cursor);
  while (host_->Summarize(invoke).name != "Invoke") invoke = host_->NextMethod(klass, &cursor);
  const auto pattern = [&](int position) {
    const TypeUse type = host_->ParameterType(invoke, position);
    if (type.klass == Find("System.Void")) return std::string();
    if (type.klass == Find("System.Boolean") && !type.by_ref) return std::string("\1");
    const bool is_value = type.klass != nullptr && !type.by_ref && host_->IsValueType(type.klass);
    std::string bytes(is_value ? host_->LayoutOf(type.klass).size : sizeof(void*), '\0');
    for (size_t i = 0; i < bytes.size(); ++i)
      bytes[i] = static_cast<char>(2 + (7 * (position + 1) + i) % 100);
    return bytes;
  };
  const auto check = [](const void* value, const std::string& bytes) {
    for (size_t i = 0; i < bytes.size(); i += 8)
      EXPECT_EQ(static_cast<const char*>(value)[i], bytes[i]);
  };

  const int count = static_cast<int>(host_->Summarize(invoke).parameter_count);
  script = [&](uint64_t, void** arguments, void* result) {
    for (int i = 0; i < count; ++i) check(arguments[i], pattern(i));
    pattern(Host::kResult).copy(static_cast<char*>(result), std::string::npos);
    return CallbackOutcome::kDone;
  };
  Object* delegate = Delegate(klass, Target(1));
  std::vector<std::string> values(count);
  std::vector<void*> arguments{&delegate};
  for (int i = 0; i < count; ++i) {
    values[i] = pattern(i) + std::string(sizeof(uint64_t), '\0');
    arguments.push_back(values[i].data());
  }
  alignas(8) std::array<char, 1024> result{};
  ASSERT_TRUE(host_->Prepare(invoke)(arguments.data(), result.data()));
  check(result.data(), pattern(Host::kResult));
}

TEST_F(RealDelegates, EveryDelegateClassInTheBuildPassesItsValues) {
  std::vector<Class*> classes = AllDelegateClasses();
  EXPECT_GT(classes.size(), 20U);
  for (Class* klass : classes) {
    SCOPED_TRACE(host_->QualifiedName(klass));
    CheckRoundTrip(klass);
  }
}

}  // namespace
}  // namespace zmeta::host
