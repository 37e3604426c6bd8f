// Keeps alive the objects that Lua holds, and gives each (object, view) one userdata.
//
// Each object is an element of a pinned object[], where C#'s collector and Unity find it. Objects
// move, so an element is found by the object's identity hash and never by its address. A weak Lua
// table leads from the element's index to its userdata, whose finalizer frees the element.
#pragma once

#include <cstring>
#include <vector>

#include "runtime/host/static_roots.h"
#include "runtime/lua/state/dialect.h"

namespace zmeta::lua {

class ObjectTable {
 public:
  explicit ObjectTable(Environment& environment)
      : environment_(environment), host_(environment.host), roots_(host_) {}
  ObjectTable(const ObjectTable&) = delete;
  ObjectTable& operator=(const ObjectTable&) = delete;
  ~ObjectTable();

  Environment& environment() const { return environment_; }
  void Install(lua_State* L);

  // Nil for null.
  void PushObject(lua_State* L, Handle object, TypeView& view);
  // The same for an object that is not null, once Identify has pinned it.
  void PushIdentified(lua_State* L, Handle pinned, host::Identity identity, TypeView& view);
  // These two push a copy of a struct of that class. `value` must not move.
  static void PushValue(lua_State* L, const void* value, uint32_t size, host::Class* klass,
                        TypeView& view) {
    auto* instance = new (lua_newuserdatauv(L, sizeof(Instance) + size, 0))
        Instance{&view.environment, &view, klass, nullptr, 0, Form::kValue};
    std::memcpy(static_cast<void*>(instance + 1), value, size);
    PushInstanceMetatable(L, view, Form::kValue);
    lua_setmetatable(L, -2);
  }
  void PushValueWithReferences(lua_State* L, const void* value, host::Class* klass, TypeView& view);

  void Release(Instance& instance);

 private:
  static constexpr uint32_t kChunkSize = 1024;
  static constexpr int kObjectsPerReport = 64;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Element {
    Object** place;
    TypeView* view;  // Null unless the element is in a bucket's chain.
    uint32_t hash;
    uint32_t next;  // In that chain, or in the free list.
  };

  bool PushKnown(lua_State* L, Object* object, uint32_t hash, const TypeView& view);
  uint32_t PushRooted(lua_State* L, Handle pinned, host::Class* klass, Form form, TypeView& view);
  void ReportPressure(lua_State* L);
  void AddChunk();
  void Link(uint32_t index);
  uint32_t& BucketOf(uint32_t hash);

  Environment& environment_;
  host::Host& host_;
  host::StaticRoots roots_;
  RegistryRef userdata_;  // The weak table.
  std::vector<host::Root> chunks_;
  std::vector<Element> elements_;
  std::vector<uint32_t> buckets_;  // At least as many as there are elements.
  uint32_t free_ = kNone;
  int unreported_ = 0;  // How many objects were pushed since the last ReportPressure.
};

}  // namespace zmeta::lua
