#include "builder/writer/work_queue.h"

#include <gtest/gtest.h>

#include <future>
#include <stdexcept>
#include <vector>

namespace zmeta::writer {
namespace {

TEST(WorkQueueTest, AnnouncesInOrderAndRunsEachJobOnce) {
  std::vector<size_t> announced;
  std::vector<int> runs(5);
  WorkQueue queue(runs.size(), [&](size_t job) { announced.push_back(job); });
  queue.Run([&] { queue.Serve([&](size_t job) { ++runs[job]; }); });
  EXPECT_EQ(announced, std::vector<size_t>({0, 1, 2, 3, 4}));
  EXPECT_EQ(runs, std::vector<int>(5, 1));
}

TEST(WorkQueueTest, TheEarliestJobsFailureWinsEvenIfItComesLast) {
  std::promise<void> second_has_failed;
  WorkQueue queue(2, [](size_t) {});
  const auto worker = [&] {
    bool ran_second = false;
    queue.Serve([&](size_t job) {
      ran_second = job == 1;
      if (ran_second) throw std::logic_error("second");
      second_has_failed.get_future().wait();
      throw std::runtime_error("first");
    });
    if (ran_second) second_has_failed.set_value();
  };
  EXPECT_THROW(queue.Run(worker), std::runtime_error);
}

}  // namespace
}  // namespace zmeta::writer
