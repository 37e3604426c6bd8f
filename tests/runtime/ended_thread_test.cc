// A state of the C API, and threads other than its own.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "tests/conformance/script_state.h"

namespace zmeta {
namespace {

void OnThreadOfMono(const std::function<void()>& body) {
  const auto root = reinterpret_cast<void* (*)()>(dlsym(RTLD_DEFAULT, "mono_get_root_domain"));
  const auto attach = reinterpret_cast<void* (*)(void*)>(dlsym(RTLD_DEFAULT, "mono_thread_attach"));
  const auto detach = reinterpret_cast<void (*)(void*)>(dlsym(RTLD_DEFAULT, "mono_thread_detach"));
  std::thread([&] {
    void* thread = attach(root());
    body();
    detach(thread);
  }).join();
}

TEST(EndedThreadTest, OnlyThenMayAnotherThreadCloseItsState) {
  StartTestHost();
  const ScriptState living;
  OnThreadOfMono([&] {
    EXPECT_EQ(zmeta_close(living.get()), ZMETA_FAILED);
    EXPECT_EQ(std::string(zmeta_last_error()), "the state belongs to another thread");
  });

  std::unique_ptr<ScriptState> left;
  OnThreadOfMono([&] {
    left = std::make_unique<ScriptState>();
    left->Run("kept = CSharp.mscorlib['System.Object']()");
  });
  // The system may give the next thread the same id.
  OnThreadOfMono([&] { EXPECT_EQ(zmeta_tick(left->get(), nullptr), ZMETA_FAILED); });
  std::thread([&] {
    EXPECT_EQ(zmeta_close(left->get()), ZMETA_FAILED);
    EXPECT_EQ(std::string(zmeta_last_error()), "Mono does not know this thread");
  }).join();
  left.reset();  // It expects zmeta_close to succeed.
}

}  // namespace
}  // namespace zmeta
