// This program is linked as a release Player is.
#include <gmock/gmock.h>

#include "runtime/api/zmeta.h"

TEST(ReleaseLibrary, SaysThatItHasNoDebugger) {
  int port = 0;
  EXPECT_EQ(zmeta_start_debugger(nullptr, &port, 0), ZMETA_FAILED);
  EXPECT_THAT(zmeta_last_error(), testing::HasSubstr("Make a development build"));
  EXPECT_EQ(port, 0);
  zmeta_stop_debugger();
}
