// Runs the `zmeta` program itself.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "tests/builder/build_fixture.h"

namespace zmeta {

class CommandFixture : public BuildFixture {
 protected:
  // Gives the exit code, which is 128 and the signal's number for a process that was killed.
  int Shell(const std::string& commands) {
    const std::string line = "(" + setup + commands + "; exit) >'" + (scratch / "out").string() +
                             "' 2>'" + (scratch / "err").string() + "'";
    const int status = std::system(line.c_str());
    out = ReadFile(scratch / "out");
    err = ReadFile(scratch / "err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  int Zmeta(const std::string& arguments) { return Shell("builder/cli/zmeta " + arguments); }

  std::string BuildCommand(const std::string& arguments) const {
    return "builder/cli/zmeta build -o '" + options.output.string() + "' -r runtime/managed " +
           arguments;
  }
  int ZmetaBuild(const std::string& arguments) { return Shell(BuildCommand(arguments)); }

  // Shell commands to run first, each with its semicolon.
  std::string setup;
  std::string out;
  std::string err;
};

}  // namespace zmeta
