#include "runtime/lua/heaps/strings.h"

#include "platform/text.h"
#include "runtime/host/static_roots.h"
#include "runtime/lua/state/limits.h"

namespace zmeta::lua {

Strings::~Strings() {
  if (made_root_ != 0) host_.FreeRoot(made_root_);
}

void Strings::Install(lua_State* L) {
  lua_newtable(L);
  originals_.Set(L);
}

void Strings::New(std::string_view text, Object** result) {
  if (Limits* limits = environment_.limits) limits->SpendManaged(sizeof(char16_t) * text.size());
  host_.NewString(ToUtf16(text, utf16_), result);
  FreeIfLarge(utf16_);
}

void Strings::Remember(lua_State* L, vm::Slot string, size_t place, Object** result) {
  if (made_root_ == 0) {
    made_ = host::NewObjectArray(host_, kRemembered, result);
    made_root_ = host_.NewRoot(result, host::RootKind::kPinned);
  }
  New(string.text(), result);
  const void* identity = string.identity();
  originals_.table().Set(L, static_cast<lua_Integer>(place) + 1, string);
  host_.StoreReference(made_ + place, result);
  identities_[place] = identity;
}

void Strings::Push(lua_State* L, Object* string) {
  PushText(L, ToUtf8(host::StringText(string), utf8_));
  FreeIfLarge(utf8_);
}

}  // namespace zmeta::lua
