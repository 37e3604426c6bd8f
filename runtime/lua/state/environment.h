// What zmeta keeps for one Lua state. It outlives that state, since finalizers still need it.
#pragma once

#include <array>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <type_traits>

#include "runtime/binding/binder.h"
#include "runtime/lua/vm/slot.h"

namespace zmeta::lua {

class Dialect;
class Limits;

class Environment {
 public:
  explicit Environment(Binder& type_binder)
      : binder(type_binder), host(binder.host()), arena(binder.arena()) {}
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;

  // Attach lets Find reach the environment from its Lua state. Find is null before that.
  void Attach(lua_State* L);
  static Environment* Find(lua_State* L);

  // A feature keeps its state in a class of its own, and gets this Lua state's one object of that
  // class here. The object is made on first use, from the Environment, the Binder or nothing.
  // This takes a few instructions, so code on a warm path keeps the reference.
  template <typename Feature>
  Feature& Get() {
    static const size_t index = NextFeatureIndex();
    if (features_[index] == nullptr) Add<Feature>(index);
    return *static_cast<Feature*>(features_[index].get());
  }

  Binder& binder;
  host::Host& host;
  Arena& arena;
  Dialect* dialect = nullptr;
  lua_State* main_thread = nullptr;  // Null unless the Lua state is open.
  Limits* limits = nullptr;          // Null unless the state is a sandbox.
  // For guards, which lie below the held values: the error value that an exception holds under that
  // id, if it is this state's.
  std::optional<vm::Slot> (*find_raised_value)(Environment& environment, uint64_t id) = nullptr;

 private:
  static constexpr size_t kMaxFeatures = 64;

  struct Deleter {
    void operator()(void* feature) const { destroy(feature); }
    void (*destroy)(void*);
  };

  static size_t NextFeatureIndex();

  template <typename Feature>
  [[gnu::cold, gnu::noinline]] void Add(size_t index) {
    static_assert(alignof(Feature) <= alignof(uint64_t));
    const Deleter deleter{[](void* feature) { static_cast<Feature*>(feature)->~Feature(); }};
    void* place = arena.NewArray<uint64_t>((sizeof(Feature) + 7) / 8).data();
    if constexpr (std::is_constructible_v<Feature, Environment&>) {
      features_[index] = {new (place) Feature(*this), deleter};
    } else if constexpr (std::is_constructible_v<Feature, Binder&>) {
      features_[index] = {new (place) Feature(binder), deleter};
    } else {
      features_[index] = {new (place) Feature(), deleter};
    }
  }

  // They are destroyed in no set order, so a feature's destructor must not use another feature.
  std::array<std::unique_ptr<void, Deleter>, kMaxFeatures> features_;
};

}  // namespace zmeta::lua
