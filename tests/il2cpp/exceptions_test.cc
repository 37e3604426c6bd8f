#include "runtime/host/il2cpp/exceptions.h"

#include "runtime/host/il2cpp/thunks.h"
#include "tests/il2cpp/fails_with.h"
#include "tests/il2cpp/runtime_double.h"

#ifdef ZMETA_IL2CPP_STATIC  // Then libzmeta has the guard.
namespace zmeta_guard {
extern "C" void zmeta_guard_1();
}
#else
#include "runtime/host/il2cpp/game/zmeta_guard.cpp"  // NOLINT(bugprone-suspicious-include)
#endif

namespace zmeta::host::il2cpp {
namespace {

// The parameter says whether the game has a guard of its own.
class Exceptions : public testing::TestWithParam<bool> {
 protected:
  Exceptions() {
    InstallRuntimeDouble();
    if (GetParam()) UseGuardOfGame(reinterpret_cast<void*>(zmeta_guard::zmeta_guard_1));
  }

  static Object* Thrown() {
    static char message[] = "System.FormatException: bad";
    return reinterpret_cast<Object*>(message);
  }

  static bool CallThroughThunk(void (*code)(Method*), Object** result) {
    const Callee callee{.entry = guard,
                        .code = reinterpret_cast<void*>(code),
                        .inner = AsInner(ChooseThunk(Storage::kVoid, {}))};
    return callee(nullptr, result);
  }
};

TEST_P(Exceptions, ACalleeReturnsAManagedOne) {
  Object* result = nullptr;
  EXPECT_FALSE(CallThroughThunk([](Method*) { throw DoubleException{Thrown()}; }, &result));
  EXPECT_EQ(result, Thrown());
  EXPECT_FALSE(std::current_exception());
  EXPECT_EQ(std::uncaught_exceptions(), 0);
}

TEST_P(Exceptions, ACalleeThatThrowsNothingSucceeds) {
  Object* result = nullptr;
  EXPECT_TRUE(CallThroughThunk([](Method*) {}, &result));
  EXPECT_EQ(result, nullptr);
}

TEST_P(Exceptions, AShieldedFunctionGivesItsResultOrTheMessage) {
  const Shielded<int(int)> half{[](int number) {
    if (number % 2 != 0) throw DoubleException{Thrown()};
    return number / 2;
  }};
  EXPECT_EQ(half(14), 7);
  EXPECT_TRUE(FailsWith("System.FormatException: bad", [&] { half(1); }));
}

INSTANTIATE_TEST_SUITE_P(Guards, Exceptions, testing::Bool());

}  // namespace
}  // namespace zmeta::host::il2cpp
