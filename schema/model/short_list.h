// A list for the temporary results of look-ups, which are short in all but odd cases.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace zmeta {

// It calls no allocator until it has more than `kRoom` items.
template <typename T, size_t kRoom>
class ShortList {
 public:
  using value_type = T;

  const T* data() const { return size_ <= kRoom ? near_.data() : far_.data(); }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  const T& front() const { return data()[0]; }
  const T& operator[](size_t index) const { return data()[index]; }
  T& back() { return size_ <= kRoom ? near_[size_ - 1] : far_.back(); }

  void push_back(const T& item) {
    if (size_ < kRoom) {
      near_[size_] = item;
    } else {
      if (size_ == kRoom) far_.assign(near_.begin(), near_.end());
      far_.push_back(item);
    }
    ++size_;
  }
  void clear() { size_ = 0; }

  // For a caller that keeps or edits the list.
  operator std::vector<T>() const { return {begin(), end()}; }  // NOLINT(*-explicit-*)

 private:
  std::array<T, kRoom> near_{};
  std::vector<T> far_;
  size_t size_ = 0;
};

// A name to look up, joined from parts.
class JoinedName {
 public:
  JoinedName(std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
      for (const char character : part) text_.push_back(character);
    }
  }

  std::string_view view() const { return {text_.data(), text_.size()}; }

 private:
  ShortList<char, 256> text_;
};

}  // namespace zmeta
