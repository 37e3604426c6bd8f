#include "runtime/lua/heaps/object_table.h"

#include <algorithm>

#include "runtime/lua/heaps/pacer.h"

namespace zmeta::lua {

ObjectTable::~ObjectTable() {
  for (; !chunks_.empty(); chunks_.pop_back()) roots_.Remove(chunks_.back());
}

int ReleaseInstance(lua_State* L) {
  // If a script has wrapped this function, Lua calls it, perhaps after handing the userdata out
  // anew.
  if (vm::IsFinalizing(L)) return 0;
  Instance* instance = ToInstance(L, kSelf);
  if (instance != nullptr) instance->view->environment.Get<ObjectTable>().Release(*instance);
  return 0;
}

void ObjectTable::Install(lua_State* L, Pacer& pacer) {
  pacer_ = &pacer;
  vm::WatchUserdata<FreeElement>(L, *this);
}

void ObjectTable::PushValueWithReferences(lua_State* L, const void* value, host::Class* klass,
                                          TypeView& view) {
  Object* box = nullptr;
  host_.NewObject(klass, &box);
  host_.StoreStruct(host::BoxedValue(box), value, klass);
  PushRooted(L, &box, {klass, 0}, Form::kRootedValue, view);
}

[[gnu::noinline]] void ObjectTable::PushRooted(lua_State* L, Handle pinned, host::Identity identity,
                                               Form form, TypeView& view) {
  if (dormant_count_ != 0 && form == Form::kObject && WakeAllWithHash(identity.hash)) {
    return PushIdentified(L, pinned, identity, view);
  }
  pacer_->NoteNewInstance(L);
  // Making the metatable can run a script that takes elements, so it comes before finding one.
  InstanceMetatable(L, view, form);
  if (free_ == kNone) AddFreeElement();
  PushInstance(L, form, sizeof(Instance), identity.klass, view, [&](Instance& instance) {
    const uint32_t index = free_;
    Element& element = elements_[index];
    free_ = element.next;
    ++count_;
    element.instance = &instance;
    instance.table_index = index;
    instance.reference = element.place;
    host_.StoreReference(element.place, pinned);
    if (form != Form::kObject) return;
    element.view = &view;
    element.hash = identity.hash;
    Link(index);
  });
}

void ObjectTable::Release(Instance& instance) {
  if (instance.form() == Form::kValue) return;
  FreeElement(*this, &instance);
  vm::SetKind(&instance, static_cast<vm::Kind>(Form::kReleased));
}

void ObjectTable::FreeElement(ObjectTable& self, void* instance) {
  const uint32_t index = static_cast<Instance*>(instance)->table_index;
  Element& element = self.elements_[index];
  if (*element.place == nullptr) {
    Object* dropped = nullptr;
    self.TakeFromDormant(index, &dropped);
    host::ScrubStack(host::kDepthOfReading);
  }
  if (element.view != nullptr) {
    uint32_t* link = &self.BucketOf(element.hash);
    while (*link != index) link = &self.elements_[*link].next;
    *link = element.next;
  }
  *element.place = nullptr;  // Null needs no write barrier.
  element.view = nullptr;
  element.next = self.free_;
  self.free_ = index;
  --self.count_;
}

void ObjectTable::PutToSleep(Instance& instance) {
  const uint32_t chunk = instance.table_index / kChunkSize;
  if (chunk >= dormant_.size()) dormant_.resize(chunk + 1);
  Object* array = nullptr;
  if (dormant_[chunk] == nullptr) {
    host::NewObjectArray(host_, kChunkSize, &array);
    dormant_[chunk] = std::make_unique<host::Guardian>(host_, &array);
  }
  dormant_[chunk]->ReadWard(&array);
  host_.StoreReference(host::ElementsOf(array) + instance.table_index % kChunkSize,
                       instance.reference);
  host::KeepPinned(array);
  *instance.reference = nullptr;
  vm::SetKind(&instance, static_cast<vm::Kind>(Form::kDormant));
  ++dormant_count_;
}

void ObjectTable::Wake(Instance& dormant) {
  Object* object = nullptr;
  TakeFromDormant(dormant.table_index, &object);
  host_.StoreReference(dormant.reference, &object);
  vm::SetKind(&dormant, static_cast<vm::Kind>(Form::kObject));
  host::ScrubStack(host::kDepthOfReading);
}

void ObjectTable::WakeAll() {
  for (uint32_t index = 0; dormant_count_ != 0; ++index) {
    if (elements_[index].view != nullptr) WakeIfDormant(*elements_[index].instance);
  }
  dormant_.clear();
}

void ObjectTable::WakeIfDormant(Instance& instance) {
  if (instance.form() == Form::kDormant) Wake(instance);
}

bool ObjectTable::WakeAllWithHash(uint32_t hash) {
  const uint32_t before = dormant_count_;
  for (uint32_t index = BucketOf(hash); index != kNone; index = elements_[index].next) {
    if (elements_[index].hash == hash) WakeIfDormant(*elements_[index].instance);
  }
  return dormant_count_ != before;
}

[[gnu::noinline]] void ObjectTable::TakeFromDormant(uint32_t index, Object** result) {
  Object* array = nullptr;
  dormant_[index / kChunkSize]->ReadWard(&array);
  Object** place = host::ElementsOf(array) + index % kChunkSize;
  host_.Pin(place, result);
  *place = nullptr;
  host::KeepPinned(array);
  --dormant_count_;
}

// Making the array can run C#, and through it a script that adds a chunk too, so it comes first.
void ObjectTable::AddChunk() {
  Object* chunk = nullptr;
  Object** places = host::NewObjectArray(host_, kChunkSize, &chunk);
  chunks_.push_back(roots_.Add(&chunk));
  if (!unused_places_.empty()) return;

  const size_t first = elements_.size();
  if (first + kChunkSize > buckets_.size()) {
    const size_t capacity = std::max<size_t>(kChunkSize, 2 * first);
    elements_.reserve(capacity);
    buckets_ = std::vector<uint32_t>(capacity, kNone);
    for (uint32_t index = 0; index < first; ++index) {
      if (elements_[index].view != nullptr) Link(index);
    }
  }
  unused_places_ = {places, kChunkSize};
}

// Elements are set up one at a time, so that a state with few objects touches few pages.
void ObjectTable::AddFreeElement() {
  if (unused_places_.empty()) AddChunk();
  const auto index = static_cast<uint32_t>(elements_.size());
  elements_.push_back({unused_places_.data(), nullptr, nullptr, 0, free_});
  unused_places_ = unused_places_.subspan(1);
  free_ = index;
}

void ObjectTable::Link(uint32_t index) {
  uint32_t& bucket = BucketOf(elements_[index].hash);
  elements_[index].next = bucket;
  bucket = index;
}

}  // namespace zmeta::lua
