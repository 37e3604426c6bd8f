#include "runtime/lua/heaps/held_table.h"

#include <atomic>
#include <utility>

#include "platform/error.h"
#include "runtime/lua/vm/collector.h"

namespace zmeta::lua {
namespace {

std::atomic<uint32_t> last_serial = 0;

}  // namespace

HeldTable::HeldTable(Environment& environment) : host_(environment.host), serial_(++last_serial) {}

HeldTable::~HeldTable() {
  for (uint32_t index = 0; index < size_; ++index) SetHolder(index, nullptr);
}

void HeldTable::Install(lua_State* L) { root_ = vm::NewHeldRoot(L); }

HeldTable::Id HeldTable::Add(lua_State* L, vm::Slot value, const vm::Site& site, Handle holder,
                             const CallbackType* callback) {
  const vm::Copy copy(value);
  // So the table grows only while most of its holders live.
  if (unused_ids_.empty()) Sweep(L, 4);
  if (unused_ids_.empty()) AddFreeEntry(L);
  const Id id = unused_ids_.back();
  const uint32_t index = IndexOf(id);
  unused_ids_.pop_back();
  entries_[index] = {id, 0, callback, copy, kNone, site.instruction};
  SetHolder(index, holder);
  Keep(L, index, copy.slot(), site.code.slot());
  if (callback != nullptr) Link(index);
  ++count_;
  if (copy.slot().type() == LUA_TTHREAD) ++coroutine_count_;
  return id;
}

// Whatever can fail comes before the entry exists.
void HeldTable::AddFreeEntry(lua_State* L) {
  if (size_ == kMaxIndex) Fail("C# holds more than ", kMaxIndex, " Lua values");
  if (size_ == buckets_.size()) {
    const uint32_t capacity = std::max(2 * size_, 4U);
    vm::RawTable(root_.slot()).Reserve(L, 2 * capacity);
    entries_.reserve(capacity);
    unused_ids_.reserve(capacity);
    buckets_ = std::vector<uint32_t>(capacity, kNone);
    for (uint32_t index = 0; index < size_; ++index) {
      if (entries_[index].callback != nullptr) Link(index);
    }
  }
  entries_.emplace_back();
  unused_ids_.push_back(Id{serial_} << kSerialShift | size_++);
}

void HeldTable::Release(lua_State* L, uint32_t index) {
  Entry& entry = entries_[index];
  if (entry.callback != nullptr) {
    uint32_t* link = &buckets_[BucketOf(entry.value.slot())];
    while (*link != index) link = &entries_[*link].next;
    *link = entry.next;
  }
  --count_;
  if (entry.value.slot().type() == LUA_TTHREAD) --coroutine_count_;
  SetHolder(index, nullptr);
  Keep(L, index, vm::Slot::Nil(), vm::Slot::Nil());
  // An entry that has had every generation is never used again.
  const Id next = std::exchange(entry, {}).id + (Id{1} << kIndexBits);
  if (SerialOf(next) == serial_) unused_ids_.push_back(next);
}

void HeldTable::SetHolder(uint32_t index, Handle holder) {
  host::Root& root = entries_[index].holder;
  if (root != 0) host_.FreeRoot(root);
  root = holder ? host_.NewRoot(holder, host::RootKind::kWeak) : 0;
}

bool HeldTable::HasDeadHolder(uint32_t index) const {
  if (!HasHolder(index)) return false;
  Object* holder = nullptr;
  ReadHolder(index, &holder);
  return holder == nullptr;
}

void HeldTable::Sweep(lua_State* L, uint32_t turns) {
  for (turns = std::min(turns, size_); turns > 0; --turns) {
    if (++next_to_sweep_ >= size_) next_to_sweep_ = 0;
    if (HasDeadHolder(next_to_sweep_)) Release(L, next_to_sweep_);
  }
}

uint32_t HeldTable::FindCallback(vm::Slot function, const CallbackType& type) const {
  uint32_t index = size_ == 0 ? kNone : buckets_[BucketOf(function)];
  while (index != kNone &&
         (entries_[index].callback != &type || ValueAt(index).identity() != function.identity())) {
    index = entries_[index].next;
  }
  return index;
}

vm::Site HeldTable::SiteAt(uint32_t index) const {
  const vm::Slot code = vm::RawTable(root_.slot())[2 * lua_Integer{index} + 2];
  return {vm::Copy(code), entries_[index].instruction};
}

void HeldTable::Keep(lua_State* L, uint32_t index, vm::Slot value, vm::Slot code) const {
  const vm::RawTable root(root_.slot());
  root.Set(L, 2 * lua_Integer{index} + 1, value);
  root.Set(L, 2 * lua_Integer{index} + 2, code);
}

void HeldTable::Link(uint32_t index) {
  entries_[index].next = std::exchange(buckets_[BucketOf(ValueAt(index))], index);
}

size_t HeldTable::BucketOf(vm::Slot function) const {
  return HashOfAddress(function.identity()) & (buckets_.size() - 1);
}

}  // namespace zmeta::lua
