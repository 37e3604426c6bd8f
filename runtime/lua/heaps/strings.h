// Strings between Lua and C#.
//
// Scripts pass the same few names again and again. C#'s strings are immutable, so the one that was
// made for a short Lua string is remembered, and passing that string again allocates nothing.
#pragma once

#include <array>
#include <string>

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

class Strings {
 public:
  // No text of this size can pass the hosts' own limit for a string.
  static constexpr size_t kMaxSize = 1'000'000'000;

  explicit Strings(Environment& environment) : environment_(environment), host_(environment.host) {}
  Strings(const Strings&) = delete;
  Strings& operator=(const Strings&) = delete;
  ~Strings();

  void Install(lua_State* L);

  // These two run no script. The size must be at most kMaxSize.
  void ToCSharp(lua_State* L, vm::Slot string, Object** result) {
    if (!string.is_short_string()) return New(string.text(), result);
    const size_t place = string.short_string_hash() % kRemembered;
    if (identities_[place] != string.identity()) return Remember(L, string, place, result);
    host_.Pin(made_ + place, result);
  }
  void New(std::string_view text, Object** result);

  void Push(lua_State* L, Object* string);

 private:
  static constexpr uint32_t kRemembered = 512;

  void Remember(lua_State* L, vm::Slot string, size_t place, Object** result);

  Environment& environment_;
  host::Host& host_;
  // At each place, a table keeps the Lua string alive, and a pinned array the C# string.
  std::array<const void*, kRemembered> identities_{};
  Anchor originals_;
  Object** made_ = nullptr;
  host::Root made_root_ = 0;
  // They are reused, so that converting a string seldom allocates.
  std::u16string utf16_;
  std::string utf8_;
};

}  // namespace zmeta::lua
