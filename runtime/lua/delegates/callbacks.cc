#include "runtime/lua/delegates/callbacks.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/lua/state/guard.h"

namespace zmeta::lua {
namespace {

using host::CallbackOutcome;

// An id is the state's serial, a generation and an index. None is ever used twice.
constexpr int kIndexBits = 24;
constexpr int kGenerationBits = 16;
constexpr uint32_t kMaxIndex = (1U << kIndexBits) - 1;
constexpr uint32_t kMaxGeneration = (1U << kGenerationBits) - 1;

// The open states of the process. Never destroyed, since C#'s threads may outlive main().
class Directory {
 public:
  static Directory& Get() {
    static auto* const directory = new Directory;
    return *directory;
  }

  uint32_t Add(Callbacks* callbacks) {
    const std::lock_guard lock(mutex_);
    open_[++last_serial_] = {callbacks, std::this_thread::get_id()};
    return last_serial_;
  }

  void Remove(uint32_t serial) {
    const std::lock_guard lock(mutex_);
    open_.erase(serial);
    ++removals;
  }

  [[gnu::cold, gnu::noinline]] CallbackOutcome Find(uint32_t serial, Callbacks*& callbacks) {
    const std::lock_guard lock(mutex_);
    const auto found = open_.find(serial);
    if (found == open_.end()) return CallbackOutcome::kDisposed;
    if (found->second.second != std::this_thread::get_id()) return CallbackOutcome::kWrongThread;
    callbacks = found->second.first;
    return CallbackOutcome::kDone;
  }

  // How many states have closed. While it stays the same, an earlier answer of Find still holds.
  static inline std::atomic<uint32_t> removals = 0;

 private:
  std::mutex mutex_;
  std::map<uint32_t, std::pair<Callbacks*, std::thread::id>> open_;
  uint32_t last_serial_ = 0;
};

bool IsSized(Binder& binder, host::Class* value_type) {
  const Type* type = binder.TypeOf(value_type);
  if (type == nullptr) {
    Fail("only its plan can tell how IL2CPP passes ", binder.host().QualifiedName(value_type),
         " to a Lua function. Make that struct public, or remove the Pack from its StructLayout");
  }
  return type->is(fb::TypeFlags::Sized);
}

[[gnu::cold]] CallbackOutcome Refuse(CallbackOutcome outcome) {
  host::CallbackFailure() =
      outcome == CallbackOutcome::kWrongThread
          ? u"zlua: a Lua function was called on a thread other than that of its Lua state"
          : u"zlua: a Lua function was called after it was released or its Lua state was shut down";
  return outcome;
}

}  // namespace

Callbacks::Callbacks(Environment& environment)
    : environment_(environment), serial_(Directory::Get().Add(this)) {
  host::callback_handler = Dispatch;
}

Callbacks::~Callbacks() {
  Close();
  for (const Callback& callback : callbacks_) {
    if (callback.target != 0) environment_.host.FreeRoot(callback.target);
    if (callback.delegate != 0) environment_.host.FreeRoot(callback.delegate);
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the delegates do.
void Callbacks::Close() { Directory::Get().Remove(serial_); }

CallbackOutcome Callbacks::Dispatch(uint64_t id, void** arguments, void* result) {
  struct LastFound {
    Callbacks* callbacks;
    uint32_t serial;
    uint32_t removals;
  };
  thread_local LastFound last{};
  const auto serial = static_cast<uint32_t>(id >> (kIndexBits + kGenerationBits));
  const uint32_t removals = Directory::removals.load(std::memory_order_relaxed);
  Callbacks* self = last.callbacks;
  if (last.serial != serial || last.removals != removals) {
    const CallbackOutcome outcome = Directory::Get().Find(serial, self);
    if (outcome != CallbackOutcome::kDone) return Refuse(outcome);
    last = {self, serial, removals};
  }

  // A finalizer may still call a delegate whose weak root is already clear.
  const Callback& callback = self->callbacks_[id & kMaxIndex];
  if (callback.generation != (id >> kIndexBits & kMaxGeneration))
    return Refuse(CallbackOutcome::kDisposed);
  const bool is_nested = self->depth_++ > 0;
  const bool succeeded = callback.type->Call(callback.function, arguments, result, is_nested);
  --self->depth_;
  return succeeded ? CallbackOutcome::kDone : CallbackOutcome::kScriptError;
}

void Callbacks::MakeDelegate(lua_State* L, int function, CallbackType& type, Object** result) {
  host::Host& host = environment_.host;
  host::Class* klass = environment_.binder.ClassOf(type.delegate);
  type.callbacks.PushTable(L);
  lua_pushvalue(L, function);
  const bool is_known = lua_rawget(L, -2) != LUA_TNIL;
  auto index = static_cast<uint32_t>(lua_tointeger(L, -1));
  lua_pop(L, 2);

  Object* target = nullptr;
  *result = nullptr;
  if (is_known) {
    if (callbacks_[index].delegate != 0) host.ReadRoot(callbacks_[index].delegate, result);
    if (*result != nullptr) return;
    host.ReadRoot(callbacks_[index].target, &target);
    if (target == nullptr) Remove(L, index);
  }
  if (target == nullptr) {
    ArmSweeper(L);
    host.NewObject(host.CallbackTargetClass(klass), &target);
    index = Add(L, function, type, &target);
  }

  const auto is_sized = [this](host::Class* value_type) {
    return IsSized(environment_.binder, value_type);
  };
  host.NewDelegate(klass, &target, is_sized, result);
  ForgetDelegate(index);
  callbacks_[index].delegate = host.NewRoot(result, host::RootKind::kWeak);
  callbacks_[index].delegate_hash = host.Identify(result, result).hash;
  by_delegate_hash_.emplace(callbacks_[index].delegate_hash, index);
}

// Lua may raise in the second half. By then the Callback is complete enough for Sweep to free it.
uint32_t Callbacks::Add(lua_State* L, int function, CallbackType& type, Handle target) {
  if (free_.empty()) {
    if (callbacks_.size() > kMaxIndex)
      Fail("more than ", kMaxIndex, " Lua functions are delegates");
    callbacks_.emplace_back();
    free_.reserve(callbacks_.capacity());
    free_.push_back(static_cast<uint32_t>(callbacks_.size() - 1));
  }
  const uint32_t index = free_.back();
  free_.pop_back();
  const uint64_t id =
      (uint64_t{serial_} << kGenerationBits | callbacks_[index].generation) << kIndexBits | index;
  host::Store(host::BoxedValue(*target), id);
  callbacks_[index].type = &type;
  callbacks_[index].target = environment_.host.NewRoot(target, host::RootKind::kWeak);

  lua_pushvalue(L, function);
  const int reference = luaL_ref(L, LUA_REGISTRYINDEX);
  callbacks_[index].function = reference;
  type.callbacks.Push(L);
  lua_pushvalue(L, function);
  lua_pushinteger(L, index);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  return index;
}

bool Callbacks::PushFunctionOf(lua_State* L, Handle delegate) {
  if (by_delegate_hash_.empty()) return false;
  Object* pinned = nullptr;
  const uint32_t hash = environment_.host.Identify(delegate, &pinned).hash;
  if (pinned == nullptr) return false;
  const auto range = by_delegate_hash_.equal_range(hash);
  for (auto entry = range.first; entry != range.second; ++entry) {
    Object* made = nullptr;
    environment_.host.ReadRoot(callbacks_[entry->second].delegate, &made);
    if (made != pinned) continue;
    lua_rawgeti(L, LUA_REGISTRYINDEX, callbacks_[entry->second].function);
    return true;
  }
  return false;
}

// Makes a table that nothing refers to. Its finalizer is Sweep, which so runs after the next cycle
// of Lua's collector.
void Callbacks::ArmSweeper(lua_State* L) {
  if (is_sweeper_armed_) return;
  lua_newtable(L);
  sweeper_metatable_.PushOnce(L, [&] {
    lua_createtable(L, 0, 1);
    PushClosure<Sweep>(L, *this);
    lua_setfield(L, -2, "__gc");
  });
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
  is_sweeper_armed_ = true;
}

int Callbacks::Sweep(lua_State* L, Callbacks& self) {
  self.is_sweeper_armed_ = false;
  for (uint32_t index = 0; index < self.callbacks_.size(); ++index) {
    if (self.callbacks_[index].type == nullptr) continue;
    Object* target = nullptr;
    self.environment_.host.ReadRoot(self.callbacks_[index].target, &target);
    if (target == nullptr) self.Remove(L, index);
  }
  self.ArmSweeper(L);
  return 0;
}

void Callbacks::Remove(lua_State* L, uint32_t index) {
  ForgetDelegate(index);
  const Callback callback = callbacks_[index];
  environment_.host.FreeRoot(callback.target);
  callbacks_[index] = {.generation = callback.generation + 1};
  if (callback.generation < kMaxGeneration) free_.push_back(index);
  if (callback.function == LUA_NOREF) return;
  callback.type->callbacks.Push(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, callback.function);
  lua_pushnil(L);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  luaL_unref(L, LUA_REGISTRYINDEX, callback.function);
}

void Callbacks::ForgetDelegate(uint32_t index) {
  Callback& callback = callbacks_[index];
  if (callback.delegate == 0) return;
  environment_.host.FreeRoot(callback.delegate);
  callback.delegate = 0;
  const auto range = by_delegate_hash_.equal_range(callback.delegate_hash);
  const auto entry = std::find_if(range.first, range.second,
                                  [&](const auto& pair) { return pair.second == index; });
  if (entry != range.second) by_delegate_hash_.erase(entry);
}

}  // namespace zmeta::lua
