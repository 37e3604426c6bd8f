// Converters for references: objects as userdata, and strings as Lua strings.
#pragma once

#include <string>
#include <string_view>

#include "platform/error.h"
#include "platform/text.h"
#include "runtime/lua/heaps/object_table.h"
#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

// For classes, interfaces, `object` and boxes. It also boxes a Lua value that the type can hold.
class ObjectConverter : public Converter {
 public:
  ObjectConverter(Environment& environment, Type& type, bool is_quick = true);

  void* Read(lua_State* L, int index, void* scratch) const override;
  void Push(lua_State* L, void* value) const override;

 protected:
  // Takes only a userdata or nil.
  void* ReadObject(lua_State* L, int index, void* scratch) const;
  ObjectTable& objects() const { return objects_; }

 private:
  bool Accepts(host::Class* klass) const;

  ObjectTable& objects_;
  TypeView& view_;
  mutable host::Class* last_accepted_ = nullptr;
};

class StringConverter : public ObjectConverter {
 public:
  StringConverter(Environment& environment, Type& type);

  void* Read(lua_State* L, int index, void* scratch) const override;
  void Push(lua_State* L, void* value) const override;

 protected:
  [[gnu::always_inline]] void* NewString(std::string_view text, void* scratch) const {
    // No text of this size can pass the hosts' own limit for a string.
    constexpr size_t kMaxSize = 1'000'000'000;
    if (text.size() > kMaxSize) Fail("a string may have at most ", kMaxSize, " bytes");
    environment().host.NewString(ToUtf16(text, buffers_.utf16), static_cast<Object**>(scratch));
    return scratch;
  }

 private:
  // They are reused, so that converting a string seldom allocates.
  struct Buffers {
    std::u16string utf16;
    std::string utf8;
  };

  Buffers& buffers_;
};

inline const Converter& ObjectsConverter(Environment& environment) {
  return Converter::Plain(environment, environment.binder.CoreType(TypeKind::Object));
}

// The instance as an object. A struct that is not boxed gets a new box, which `*box` pins.
Handle AsObject(Instance& instance, Object** box);

}  // namespace zmeta::lua
