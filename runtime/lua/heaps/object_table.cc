#include "runtime/lua/heaps/object_table.h"

#include <algorithm>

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
  userdata_.Set(L);
}

void ObjectTable::PushObject(lua_State* L, Handle object, TypeView& view) {
  Object* pinned = nullptr;
  const host::Identity identity = host_.Identify(object, &pinned);
  pinned == nullptr ? lua_pushnil(L) : PushIdentified(L, &pinned, identity, view);
}

void ObjectTable::PushIdentified(lua_State* L, Handle pinned, host::Identity identity,
                                 TypeView& view) {
  userdata_.Push(L);
  if (!PushKnown(L, *pinned, identity.hash, view)) {
    const uint32_t index = PushRooted(L, pinned, identity.klass, Form::kObject, view);
    elements_[index].view = &view;
    elements_[index].hash = identity.hash;
    Link(index);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, index + 1);
  }
  lua_replace(L, -2);
}

// The weak table must be on top of the stack.
[[gnu::always_inline]] inline bool ObjectTable::PushKnown(lua_State* L, Object* object,
                                                          uint32_t hash, const TypeView& view) {
  if (buckets_.empty()) return false;
  for (uint32_t index = BucketOf(hash); index != kNone; index = elements_[index].next) {
    const Element& element = elements_[index];
    if (element.hash != hash || element.view != &view || *element.place != object) continue;
    if (lua_rawgeti(L, -1, index + 1) != LUA_TNIL) return true;
    lua_pop(L, 1);  // That userdata is dead, and only awaits its finalizer.
  }
  return false;
}

void ObjectTable::PushValueWithReferences(lua_State* L, const void* value, host::Class* klass,
                                          TypeView& view) {
  Object* box = nullptr;
  host_.NewObject(klass, &box);
  host_.StoreStruct(host::BoxedValue(box), value, klass);
  PushRooted(L, &box, klass, Form::kRootedValue, view);
}

// Lua may raise until the userdata has its finalizer, so the element is taken only after that.
uint32_t ObjectTable::PushRooted(lua_State* L, Handle pinned, host::Class* klass, Form form,
                                 TypeView& view) {
  if (++unreported_ == kObjectsPerReport) ReportPressure(L);
  auto* instance = new (lua_newuserdatauv(L, sizeof(Instance), 0))
      Instance{DeadTag(environment_), &view, klass, nullptr, 0, form};
  PushInstanceMetatable(L, view, form);
  lua_setmetatable(L, -2);

  if (free_ == kNone) AddChunk();
  instance->table_index = free_;
  instance->reference = elements_[free_].place;
  instance->tag = &environment_;
  free_ = elements_[free_].next;
  host_.StoreReference(instance->reference, pinned);
  return instance->table_index;
}

// Lua counts a userdata that awaits its finalizer as alive. In a loop that makes only those, each
// collection would therefore start later than the one before, and memory would grow without end.
// Telling the collector about the C# side of each object stops that.
void ObjectTable::ReportPressure(lua_State* L) {
  constexpr int kBytesPerObject = 96;
  unreported_ = 0;
  if (lua_gc(L, LUA_GCISRUNNING) == 1)
    lua_gc(L, LUA_GCSTEP, kObjectsPerReport * kBytesPerObject / 1024);
}

void ObjectTable::Release(Instance& instance) {
  if (instance.form == Form::kValue) return;
  const uint32_t index = instance.table_index;
  Element& element = elements_[index];
  if (element.view != nullptr) {
    uint32_t* link = &BucketOf(element.hash);
    while (*link != index) link = &elements_[*link].next;
    *link = element.next;
  }
  *element.place = nullptr;  // Null needs no write barrier.
  element = {element.place, nullptr, 0, free_};
  free_ = index;
  instance.tag = DeadTag(environment_);
}

void ObjectTable::AddChunk() {
  const size_t first = elements_.size();
  if (first == buckets_.size()) {
    const size_t capacity = std::max<size_t>(kChunkSize, 2 * first);
    elements_.reserve(capacity);
    chunks_.reserve(capacity / kChunkSize);
    buckets_ = std::vector<uint32_t>(capacity, kNone);
    for (uint32_t index = 0; index < first; ++index) {
      if (elements_[index].view != nullptr) Link(index);
    }
  }

  Object* chunk = nullptr;
  Object** places = host::NewObjectArray(host_, kChunkSize, &chunk);
  chunks_.push_back(roots_.Add(&chunk));
  free_ = static_cast<uint32_t>(first);
  for (uint32_t i = 0; i < kChunkSize; ++i)
    elements_.push_back({places + i, nullptr, 0, free_ + i + 1});
  elements_.back().next = kNone;
}

void ObjectTable::Link(uint32_t index) {
  uint32_t& bucket = BucketOf(elements_[index].hash);
  elements_[index].next = bucket;
  bucket = index;
}

uint32_t& ObjectTable::BucketOf(uint32_t hash) {
  // Both hosts derive the hash from an address, and fill only its low bits well.
  return buckets_[hash & (buckets_.size() - 1)];
}

}  // namespace zmeta::lua
