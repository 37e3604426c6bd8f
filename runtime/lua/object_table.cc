#include "runtime/lua/object_table.h"

#include <cstring>

#include "runtime/lua/environment.h"
#include "runtime/lua/instance_metatable.h"

namespace zmeta::lua {

ObjectTable::~ObjectTable() {
  for (; !chunks_.empty(); chunks_.pop_back()) roots_.Remove(chunks_.back());
}

void ObjectTable::Install(lua_State* L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "v");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  userdata_.Keep(L);
}

void ObjectTable::PushObject(lua_State* L, Handle object, Facade& view) {
  Object* pinned = nullptr;
  const host::Identity identity = host_.Identify(object, &pinned);
  pinned == nullptr ? lua_pushnil(L) : PushIdentified(L, &pinned, identity, view);
}

void ObjectTable::PushIdentified(lua_State* L, Handle pinned, host::Identity identity,
                                 Facade& view) {
  userdata_.Push(L);
  if (!PushKnown(L, *pinned, identity.hash, view)) {
    const uint32_t index = PushRooted(L, pinned, identity.klass, Form::kObject, view);
    slots_[index].view = &view;
    slots_[index].hash = identity.hash;
    Link(index);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, index + 1);
  }
  lua_replace(L, -2);
}

// Expects the weak table on top.
[[gnu::always_inline]] inline bool ObjectTable::PushKnown(lua_State* L, Object* object,
                                                          uint32_t hash, const Facade& view) {
  if (buckets_.empty()) return false;
  for (uint32_t index = BucketOf(hash); index != kNone; index = slots_[index].next) {
    const Slot& slot = slots_[index];
    if (slot.hash != hash || slot.view != &view || *slot.place != object) continue;
    if (lua_rawgeti(L, -1, index + 1) != LUA_TNIL) return true;
    lua_pop(L, 1);  // That userdata is dead, and only awaits its finalizer.
  }
  return false;
}

void ObjectTable::PushValue(lua_State* L, const void* value, uint32_t size, Facade& view) {
  auto* instance = new (lua_newuserdatauv(L, sizeof(Instance) + size, 0))
      Instance{&view.environment, &view, view.type.klass, nullptr, 0, Form::kValue};
  std::memcpy(static_cast<void*>(instance + 1), value, size);
  PushInstanceMetatable(L, view, Form::kValue);
  lua_setmetatable(L, -2);
}

void ObjectTable::PushValueWithReferences(lua_State* L, const void* value, Facade& view) {
  Object* box = nullptr;
  host_.NewObject(view.type.klass, &box);
  host_.StoreStruct(host::BoxedValue(box), value, view.type.klass);
  PushRooted(L, &box, view.type.klass, Form::kRootedValue, view);
}

// The slot is taken last, when there is a finalizer to free it.
uint32_t ObjectTable::PushRooted(lua_State* L, Handle pinned, host::Class* klass, Form form,
                                 Facade& view) {
  if (++unreported_ == kObjectsPerReport) ReportPressure(L);
  auto* instance = new (lua_newuserdatauv(L, sizeof(Instance), 0))
      Instance{DeadTag(view.environment), &view, klass, nullptr, 0, form};
  PushInstanceMetatable(L, view, form);
  lua_setmetatable(L, -2);

  if (free_ == kNone) AddChunk();
  instance->slot_index = free_;
  instance->slot = slots_[free_].place;
  instance->tag = &view.environment;
  free_ = slots_[free_].next;
  host_.StoreReference(instance->slot, pinned);
  return instance->slot_index;
}

// Lua counts a userdata that awaits its finalizer as alive, so a loop that makes only those would
// lengthen every cycle without end. Charging for the C# side of each object brings that to rest.
void ObjectTable::ReportPressure(lua_State* L) {
  constexpr int kBytesPerObject = 96;
  unreported_ = 0;
  if (lua_gc(L, LUA_GCISRUNNING) == 1)
    lua_gc(L, LUA_GCSTEP, kObjectsPerReport * kBytesPerObject / 1024);
}

void ObjectTable::Release(Instance& instance) {
  if (instance.form == Form::kValue) return;
  const uint32_t index = instance.slot_index;
  Slot& slot = slots_[index];
  if (slot.view != nullptr) {
    uint32_t* link = &BucketOf(slot.hash);
    while (*link != index) link = &slots_[*link].next;
    *link = slot.next;
  }
  *slot.place = nullptr;  // Null needs no write barrier.
  slot = {slot.place, nullptr, 0, free_};
  free_ = index;
  instance.tag = DeadTag(instance.view->environment);
}

void ObjectTable::AddChunk() {
  const size_t first = slots_.size();
  if (first == buckets_.size()) {
    const size_t capacity = std::max<size_t>(kChunkSize, 2 * first);
    slots_.reserve(capacity);
    chunks_.reserve(capacity / kChunkSize);
    buckets_ = std::vector<uint32_t>(capacity, kNone);
    for (uint32_t index = 0; index < first; ++index) {
      if (slots_[index].view != nullptr) Link(index);
    }
  }

  Object* chunk = nullptr;
  Object** places = host::NewObjectArray(host_, kChunkSize, &chunk);
  chunks_.push_back(roots_.Add(&chunk));
  free_ = static_cast<uint32_t>(first);
  for (uint32_t i = 0; i < kChunkSize; ++i)
    slots_.push_back({places + i, nullptr, 0, free_ + i + 1});
  slots_.back().next = kNone;
}

void ObjectTable::Link(uint32_t index) {
  uint32_t& bucket = BucketOf(slots_[index].hash);
  slots_[index].next = bucket;
  bucket = index;
}

uint32_t& ObjectTable::BucketOf(uint32_t hash) {
  // Both hosts derive the hash from an address, and fill only its low bits well.
  return buckets_[hash & (buckets_.size() - 1)];
}

}  // namespace zmeta::lua
