#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>

namespace zmeta::writer {

// Hands the jobs 0 to count - 1 to a few threads, in order. A failure stops the handing out. All
// earlier jobs are under way by then, so the failure of the earliest job is the same on every run.
class WorkQueue {
 public:
  // `announce` hears of each job as it starts, from one thread at a time.
  WorkQueue(size_t count, std::function<void(size_t)> announce);

  // Runs `worker` on each thread and waits for all. Throws what the earliest failed job threw.
  void Run(const std::function<void()>& worker);

  // For a worker to call once it has set up its own state. Returns when no job is left.
  void Serve(const std::function<void(size_t)>& job);

 private:
  // The next job, or `count_`.
  size_t Take();

  const size_t count_;
  const std::function<void(size_t)> announce_;
  std::mutex mutex_;
  size_t next_ = 0;
  size_t failed_job_ = 0;
  std::exception_ptr failure_;
};

}  // namespace zmeta::writer
