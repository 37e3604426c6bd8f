// Fields and properties.
#pragma once

#include <utility>

#include "runtime/lua/state/environment.h"
#include "runtime/lua/vm/frames.h"
#include "schema/model/members.h"

namespace zmeta::lua {

class Converter;

// A static one ignores `receiver`. Each wires itself on first use.
class Accessor {
 public:
  // Pushes one value.
  virtual void Get(lua_State* L, int receiver) = 0;
  virtual void Set(lua_State* L, int receiver, int value) = 0;

  // The same two, as the last step of a shortcut.
  void Read(vm::Reading reading) const { reading.EndWith(read_); }
  void Write(vm::Writing writing) const { writing.EndWith(write_); }

 protected:
  Accessor();
  ~Accessor() = default;  // They live in the arena.

  // At first they call Get and Set. Once it is wired, an accessor may have quicker ones.
  vm::Reading::Step read_;
  vm::Writing::Step write_;
};

// What the profiler needs of a field. The fields of a state form a list.
class FieldAccessor : public Accessor {
 public:
  struct Newest {
    FieldAccessor* field = nullptr;
  };
  struct Watch {
    // The field's own steps, while the watcher's stand in their place.
    vm::Reading::Step read;
    vm::Writing::Step write;
    uint64_t uses = 0;  // Each Get and Set adds one. A step that does without them does not.
  };

  Member& member() const { return member_; }
  FieldAccessor* earlier() const { return earlier_; }

  void BeginWatch(Watch& watch, vm::Reading::Step read, vm::Writing::Step write) {
    watch.read = std::exchange(read_, read);
    watch.write = std::exchange(write_, write);
    watch_ = &watch;
    ready_converter_ = nullptr;
  }
  // False if it was not being watched.
  bool EndWatch() {
    if (watch_ == nullptr) return false;
    read_ = watch_->read;
    write_ = watch_->write;
    watch_ = nullptr;
    return true;
  }

 protected:
  FieldAccessor(Environment& environment, Member& member);
  ~FieldAccessor() = default;

  Member& member_;
  FieldAccessor* earlier_;
  Watch* watch_ = nullptr;
  // Null until the field is wired and while it is watched, so that one test finds both.
  const Converter* ready_converter_ = nullptr;
};

Accessor& NewAccessor(Environment& environment, const ValueMember& value);

// Lua's tables of members have each Accessor as light userdata.
inline Accessor& AccessorAt(vm::Slot pointer) { return *static_cast<Accessor*>(pointer.pointer()); }
inline Accessor& TopAccessor(lua_State* L) { return AccessorAt(vm::At(L, -1)); }

}  // namespace zmeta::lua
