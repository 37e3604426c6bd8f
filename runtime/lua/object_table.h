// Keeps alive the objects that Lua holds, and gives each (object, view) one userdata.
//
// An object lies in a slot of a pinned object[], where the collector and Unity find it. Objects
// move, so a slot is found by identity hash and never by address. A weak Lua table leads from a
// slot to its userdata, whose finalizer frees the slot.
#pragma once

#include <vector>

#include "runtime/host/static_roots.h"
#include "runtime/lua/guard.h"
#include "runtime/lua/instance.h"

namespace zmeta::lua {

class ObjectTable {
 public:
  explicit ObjectTable(host::Host& host) : host_(host), roots_(host) {}
  ObjectTable(const ObjectTable&) = delete;
  ObjectTable& operator=(const ObjectTable&) = delete;
  ~ObjectTable();

  void Install(lua_State* L);

  // Nil for null.
  void PushObject(lua_State* L, Handle object, Facade& view);
  // The same for an object that is not null, once Identify has pinned it.
  void PushIdentified(lua_State* L, Handle pinned, host::Identity identity, Facade& view);
  // A ByVal copy. `value` must not move.
  static void PushValue(lua_State* L, const void* value, uint32_t size, Facade& view);
  void PushValueWithReferences(lua_State* L, const void* value, Facade& view);

  void Release(Instance& instance);

 private:
  static constexpr uint32_t kChunkSize = 1024;
  static constexpr int kObjectsPerReport = 64;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Slot {
    Object** place;
    Facade* view;  // Null unless the slot is in a bucket's chain.
    uint32_t hash;
    uint32_t next;  // In that chain, or in the free list.
  };

  bool PushKnown(lua_State* L, Object* object, uint32_t hash, const Facade& view);
  uint32_t PushRooted(lua_State* L, Handle pinned, host::Class* klass, Form form, Facade& view);
  void ReportPressure(lua_State* L);
  void AddChunk();
  void Link(uint32_t index);
  uint32_t& BucketOf(uint32_t hash);

  host::Host& host_;
  host::StaticRoots roots_;
  Kept userdata_;
  std::vector<host::Root> chunks_;
  std::vector<Slot> slots_;
  std::vector<uint32_t> buckets_;  // At least as many as there are slots.
  uint32_t free_ = kNone;
  int unreported_ = 0;
};

}  // namespace zmeta::lua
