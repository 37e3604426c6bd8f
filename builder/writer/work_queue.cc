#include "builder/writer/work_queue.h"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>
#include <vector>

namespace zmeta::writer {
namespace {

// Each thread reads the common base classes for itself, so many threads gain little.
constexpr size_t kMaxThreads = 8;

}  // namespace

WorkQueue::WorkQueue(size_t count, std::function<void(size_t)> announce)
    : count_(count), announce_(std::move(announce)) {}

void WorkQueue::Run(const std::function<void()>& worker) {
  // One more than there are cores, since a job ends by waiting for the disk.
  const size_t wanted = std::max(std::thread::hardware_concurrency(), 1U) + 1;
  std::vector<std::future<void>> threads(std::min({wanted, kMaxThreads, count_}));
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, worker);
  for (std::future<void>& thread : threads) thread.get();
  if (failure_) std::rethrow_exception(failure_);
}

void WorkQueue::Serve(const std::function<void(size_t)>& job) {
  for (size_t index = Take(); index < count_; index = Take()) {
    try {
      job(index);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_ || index < failed_job_) {
        failure_ = std::current_exception();
        failed_job_ = index;
      }
    }
  }
}

size_t WorkQueue::Take() {
  const std::lock_guard lock(mutex_);
  if (failure_ || next_ == count_) return count_;
  announce_(next_);
  return next_++;
}

}  // namespace zmeta::writer
