#include "runtime/host/il2cpp/exceptions.h"

#include "runtime/host/il2cpp/thunks.h"
#include "tests/il2cpp/fails_with.h"
#include "tests/il2cpp/runtime_double.h"

namespace zmeta::host::il2cpp {
namespace {

class Exceptions : public testing::Test {
 protected:
  Exceptions() { InstallRuntimeDouble(); }

  static Object* Thrown() {
    static char message[] = "System.FormatException: bad";
    return reinterpret_cast<Object*>(message);
  }

  static bool CallThroughThunk(void (*code)(Method*), Object** result) {
    const Callee callee{.entry = ChooseThunk(Storage::kVoid, {}),
                        .code = reinterpret_cast<void*>(code)};
    return callee(nullptr, result);
  }
};

TEST_F(Exceptions, ACalleeReturnsAManagedOne) {
  Object* result = nullptr;
  EXPECT_FALSE(CallThroughThunk([](Method*) { throw DoubleException{Thrown()}; }, &result));
  EXPECT_EQ(result, Thrown());
  EXPECT_FALSE(std::current_exception());
  EXPECT_EQ(std::uncaught_exceptions(), 0);
}

TEST_F(Exceptions, ACalleeLetsAnyOtherThrough) {
  Object* result = nullptr;
  EXPECT_THROW(CallThroughThunk([](Method*) { throw std::bad_alloc(); }, &result), std::bad_alloc);
}

TEST_F(Exceptions, ShieldedGivesTheResultOrTheMessage) {
  EXPECT_EQ(Shielded([] { return 7; }), 7);
  EXPECT_TRUE(FailsWith("System.FormatException: bad",
                        [] { Shielded([]() -> int { throw DoubleException{Thrown()}; }); }));
}

}  // namespace
}  // namespace zmeta::host::il2cpp
