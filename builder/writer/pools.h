// Vectors of a plan that store equal things once.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "schema/format.h"
#include "schema/hash.h"

namespace zmeta::writer {

// T is a scalar or a FlatBuffers struct, whose padding is always zero.
template <typename T>
class RunPool {
 public:
  // Where a run equal to this one starts; 0 for the empty run.
  uint32_t Intern(std::span<const T> run) {
    if (run.empty()) return 0;
    if (2 * run_count_ >= starts_.size()) Grow();
    const auto hash = static_cast<uint32_t>(
        HashBytes({reinterpret_cast<const uint8_t*>(run.data()), run.size_bytes()}));
    const uint32_t known = ProbeHashTable(
        static_cast<uint32_t>(starts_.size()), hash,
        [&](uint32_t place) -> const fb::Bucket& { return starts_[place]; },
        [&](uint32_t start) {
          return run.size() <= items_.size() - start &&
                 std::memcmp(&items_[start], run.data(), run.size_bytes()) == 0;
        });
    if (known != kAbsent) return known;

    const auto start = static_cast<uint32_t>(items_.size());
    items_.insert(items_.end(), run.begin(), run.end());
    Remember({hash, start});
    ++run_count_;
    return start;
  }
  uint32_t InternOne(const T& item) { return Intern({&item, 1}); }

  const std::vector<T>& items() const { return items_; }

 private:
  void Remember(const fb::Bucket& run) {
    size_t place = HomeBucket(run.hash(), static_cast<uint32_t>(starts_.size()));
    while (starts_[place].index() != kAbsent) place = (place + 1) % starts_.size();
    starts_[place] = run;
  }

  void Grow() {
    const std::vector<fb::Bucket> old = std::move(starts_);
    starts_.assign(4 * old.size() + 16, {0, kAbsent});
    for (const fb::Bucket& run : old) {
      if (run.index() != kAbsent) Remember(run);
    }
  }

  std::vector<T> items_;
  // The format's own kind of table. A std::unordered_map's nodes took an eighth of a large build.
  std::vector<fb::Bucket> starts_;
  size_t run_count_ = 0;
};

class StringPool {
 public:
  StringPool() { Intern(""); }

  uint32_t Intern(std::string_view text) {
    terminated_.assign(text.begin(), text.end());
    terminated_.push_back(0);
    return bytes_.Intern(terminated_);
  }

  const std::vector<uint8_t>& bytes() const { return bytes_.items(); }

 private:
  RunPool<uint8_t> bytes_;
  std::vector<uint8_t> terminated_;
};

class ListPool {
 public:
  ListPool() { Intern({}); }

  uint32_t Intern(std::vector<uint32_t> items) {
    items.insert(items.begin(), static_cast<uint32_t>(items.size()));
    return words_.Intern(items);
  }

  const std::vector<uint32_t>& words() const { return words_.items(); }

 private:
  RunPool<uint32_t> words_;
};

}  // namespace zmeta::writer
