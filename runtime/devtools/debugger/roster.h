// The Lua states that the debugger sees. The client takes each for a thread.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>

#include "platform/error.h"
#include "runtime/devtools/debugger/settings.h"

namespace zmeta::debugger {

// Any thread may use it.
class Roster {
 public:
  // Returns the state's id.
  int Add() {
    const std::lock_guard lock(mutex_);
    return numbers_.emplace(NewClientId(), ++last_number_).first->first;
  }
  void Remove(int id) {
    const std::lock_guard lock(mutex_);
    numbers_.erase(id);
  }

  bool Has(int id) const {
    const std::lock_guard lock(mutex_);
    return numbers_.count(id) != 0;
  }
  // 0 if there is none.
  int Oldest() const {
    const std::lock_guard lock(mutex_);
    return numbers_.empty() ? 0 : numbers_.begin()->first;
  }
  Json Threads() const {
    const std::lock_guard lock(mutex_);
    Json threads = Json::array();
    for (const auto& [id, number] : numbers_) {
      threads.push_back({{"id", id}, {"name", Concat("Lua state ", number)}});
    }
    return threads;
  }

  // A running state compares this with what it last saw, and takes no lock while it is the same.
  uint32_t news() const { return news_.load(std::memory_order_acquire); }
  void Alert() { ++news_; }

 private:
  mutable std::mutex mutex_;
  std::map<int, int> numbers_;  // By id.
  int last_number_ = 0;
  std::atomic<uint32_t> news_ = 1;
};

}  // namespace zmeta::debugger
