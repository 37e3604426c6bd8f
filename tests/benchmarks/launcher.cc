// Runs a command and writes what it used as JSON:  launcher FILE COMMAND...
// A child's peak memory starts at its parent's, so the parent must be far smaller than Python.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace {

constexpr int kCannotRun = 127;
constexpr int kKilledBySignal = 128;

int Fail(const char* what) {
  std::perror(what);
  return kCannotRun;
}

double Milliseconds(timeval time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("Usage: launcher FILE COMMAND...\n", stderr);
    return kCannotRun;
  }
  const char* file_name = argv[1];
  char** command = argv + 2;

  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    execvp(command[0], command);
    _exit(Fail(command[0]));
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) return Fail(command[0]);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  std::FILE* file = std::fopen(file_name, "w");
  if (file == nullptr) return Fail(file_name);
  std::fprintf(file,
               R"({"process_ms": %.3f, "cpu_ms": %.3f, "minor_faults": %ld, "major_faults": %ld,)"
               R"( "resident_mib": %.2f, "read_kib": %ld})",
               time.count(), Milliseconds(usage.ru_utime) + Milliseconds(usage.ru_stime),
               usage.ru_minflt, usage.ru_majflt, static_cast<double>(usage.ru_maxrss) / 1024,
               usage.ru_inblock / 2);
  if (std::fclose(file) != 0) return Fail(file_name);
  return WIFEXITED(status) ? WEXITSTATUS(status) : kKilledBySignal + WTERMSIG(status);
}
