// Vectors of a plan that store equal things once.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <unordered_map>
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
    const uint64_t hash =
        HashBytes({reinterpret_cast<const uint8_t*>(run.data()), run.size_bytes()});
    const auto end = static_cast<uint32_t>(items_.size());
    const auto [known, is_new] = starts_.try_emplace(hash, end);
    const uint32_t start = known->second;
    if (!is_new && run.size() <= end - start &&
        std::memcmp(&items_[start], run.data(), run.size_bytes()) == 0) {
      return start;
    }
    // A run that merely shares its hash with another is stored every time.
    items_.insert(items_.end(), run.begin(), run.end());
    return end;
  }
  uint32_t InternOne(const T& item) { return Intern({&item, 1}); }

  const std::vector<T>& items() const { return items_; }

 private:
  std::vector<T> items_;
  std::unordered_map<uint64_t, uint32_t> starts_;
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
