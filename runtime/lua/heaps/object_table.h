// Keeps alive the objects that Lua holds, and gives each (object, view) one userdata.
//
// Each object is an element of a pinned object[], where C#'s collector and Unity find it. Objects
// move, so an element is found by the object's identity hash and never by its address. The element
// knows its userdata, but does not keep that alive. It is freed when Lua frees the userdata, which
// is after any finalizer that could still reach it.
#pragma once

#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "runtime/host/guardian.h"
#include "runtime/host/static_roots.h"
#include "runtime/lua/state/dialect.h"
#include "runtime/lua/vm/temporaries.h"

namespace zmeta::lua {

class Pacer;

// The __gc of instances. Lua need not call it, but a script may, to let go of an object at once.
int ReleaseInstance(lua_State* L);

class ObjectTable {
 public:
  explicit ObjectTable(Environment& environment) : host_(environment.host), roots_(host_) {}
  ObjectTable(const ObjectTable&) = delete;
  ObjectTable& operator=(const ObjectTable&) = delete;
  ~ObjectTable();

  void Install(lua_State* L, Pacer& pacer);

  // Nil for null.
  [[gnu::always_inline]] void PushObject(lua_State* L, Handle object, TypeView& view) {
    Object* pinned;
    const host::Identity identity = host_.Identify(object, &pinned);
    pinned == nullptr ? vm::PushNil(L) : PushIdentified(L, &pinned, identity, view);
  }
  // The same for an object that is not null, once Identify has pinned it.
  [[gnu::always_inline]] void PushIdentified(lua_State* L, Handle pinned, host::Identity identity,
                                             TypeView& view) {
    for (uint32_t index = BucketOf(identity.hash); index != kNone; index = elements_[index].next) {
      const Element& element = elements_[index];
      if (*element.place == *pinned && element.view == &view &&
          vm::PushIfAlive(L, element.instance))
        return;
    }
    PushRooted(L, pinned, identity, Form::kObject, view);
  }

  // These two push a copy of a struct of that class. `value` must not move.
  [[gnu::always_inline]] static void PushValue(lua_State* L, const void* value, uint32_t size,
                                               host::Class* klass, TypeView& view) {
    PushInstance(L, Form::kValue, host::kObjectHeaderSize + size, klass, view, [&](Instance& made) {
      host::CopyValue(made.fields() + host::kObjectHeaderSize, value, size);
    });
  }
  void PushValueWithReferences(lua_State* L, const void* value, host::Class* klass, TypeView& view);

  void Release(Instance& instance);

  // A dormant object is kept whole, but to C#'s collector Lua no longer reaches it.
  void PutToSleep(Instance& instance);
  void Wake(Instance& dormant);
  void WakeAll();

  // How many elements are in use, and how many there are.
  uint32_t count() const { return count_; }
  uint32_t size() const { return static_cast<uint32_t>(elements_.size()); }
  // Null if the element is free or dormant. Lua's collector may have found the userdata dead.
  Instance* InstanceAt(uint32_t index) const {
    return *elements_[index].place != nullptr ? elements_[index].instance : nullptr;
  }

 private:
  static constexpr uint32_t kChunkSize = 1024;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Element {
    Object** place;
    Instance* instance;
    TypeView* view;  // Null unless the element is in a bucket's chain.
    uint32_t hash;
    uint32_t next;  // In that chain, or in the free list.
  };

  template <typename Fill>
  [[gnu::always_inline]] static void PushInstance(lua_State* L, Form form, size_t size,
                                                  host::Class* klass, TypeView& view, Fill fill) {
    vm::PushUserdata(L, static_cast<vm::Kind>(form), size, InstanceMetatable(L, view, form),
                     ReleaseInstance, [&](void* memory) {
                       host::Store(memory, std::array<void*, 2>{&view, klass});
                       if (form != Form::kObject) vm::NoteMaker(L, memory);
                       fill(*static_cast<Instance*>(memory));
                     });
  }
  void PushRooted(lua_State* L, Handle pinned, host::Identity identity, Form form, TypeView& view);
  static void FreeElement(ObjectTable& self, void* instance);
  void WakeIfDormant(Instance& instance);
  bool WakeAllWithHash(uint32_t hash);
  void TakeFromDormant(uint32_t index, Object** result);
  void AddChunk();
  void AddFreeElement();
  void Link(uint32_t index);
  // Both hosts derive the hash from an address, and fill only its low bits well.
  uint32_t& BucketOf(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  host::Host& host_;
  Pacer* pacer_ = nullptr;
  host::StaticRoots roots_;
  std::vector<host::Root> chunks_;
  std::vector<Element> elements_;
  std::vector<uint32_t> buckets_{kNone};  // A power of two, and no fewer than the elements.
  std::span<Object*> unused_places_;      // Of the newest chunk.
  uint32_t free_ = kNone;
  uint32_t count_ = 0;
  uint32_t dormant_count_ = 0;
  // For each chunk of elements that has had a dormant object, an array of those objects.
  std::vector<std::unique_ptr<host::Guardian>> dormant_;
};

}  // namespace zmeta::lua
