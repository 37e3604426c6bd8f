// Finds the C# exception behind an error message.
//
// A script sees an exception as a string, and Lua makes a new string of that whenever it adds a
// position. So the latest exceptions are kept beside their text, and a message stands for the one
// whose text it contains.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "runtime/host/managed_error.h"
#include "runtime/lua/vm/slot.h"

namespace zmeta::lua {

class RecentExceptions {
 public:
  // Forgets the oldest. Returns the place for the identity() of the Lua string with that text.
  const void** Add(std::string_view text, host::SharedRoot exception) noexcept;

  // Null if the message has none of the texts. Of several it takes the first in the message, which
  // is the outermost. Exceptions from one place often have the same text: then it takes the one
  // whose very string is `original`, or else the latest.
  host::SharedRoot Find(std::string_view message, vm::Slot original) const;

 private:
  // docs/memory.md gives this count.
  static constexpr size_t kCount = 32;
  static constexpr size_t kLongestText = 4096;  // A longer one is known by its start.

  struct Entry {
    std::string text;
    host::SharedRoot exception;
    const void* string = nullptr;  // It may have been freed, so it is only compared.
  };

  std::array<Entry, kCount> entries_;
  size_t added_ = 0;
};

}  // namespace zmeta::lua
