#include "runtime/devtools/profiler/csharp_meter.h"

#include <algorithm>
#include <utility>

#include "runtime/host/reflection.h"

namespace zmeta::profiler {

CSharpMeter::CSharpMeter(host::Host& host, const Owed& owed) : host_(host), owed_(owed) {
  // IL2CPP, the host that keeps no MVIDs, asserts in this method. Unity's Mono returns 0.
  host::Assembly* core = host.FindAssembly("mscorlib");
  if (core == nullptr || !host.MvidOf(core)) return;
  host::Method* method =
      FindMethod(host, host.FindCoreClass("System", "GC"), "GetAllocatedBytesForCurrentThread", 0);
  if (method == nullptr) return;
  counter_ = host.Prepare(method);
  host::Object* sample = nullptr;
  host.NewString(u"so that the count is not 0", &sample);
  if (AllocatedSoFar() == 0) counter_ = {};
}

// The heap's size will do where there is no count. It grows by blocks, and falls at a collection.
uint64_t CSharpMeter::AllocatedSoFar() const {
  if (counter_.entry == nullptr) return host_.HeapSize();
  uint64_t count = 0;
  return counter_(nullptr, &count) ? count : 0;
}

// This settles at about 20 measurements for each tick, however many crossings there are.
uint32_t CSharpMeter::ChooseStride() {
  constexpr uint32_t kMeasurementsPerDoubling = 4;
  constexpr uint32_t kMostDoublings = 10;
  const uint32_t mean = 1U << std::min(recent_++ / kMeasurementsPerDoubling, kMostDoublings);
  return 1 + static_cast<uint32_t>(random_() % (2 * mean - 1));
}

CSharpMeter::Reading CSharpMeter::Read() {
  const uint64_t now = AllocatedSoFar();
  const uint64_t before = std::exchange(allocated_, now);
  const std::thread::id thread = std::this_thread::get_id();
  const bool has_moved = std::exchange(thread_, thread) != thread;
  const uint64_t growth = has_moved || now < before ? 0 : now - before;
  const uint32_t ticks = owed_.ticks;
  recent_ >>= std::min(ticks - std::exchange(ticks_, ticks), 31U);
  // A host that calls Lua by Lua's own API makes no boundary, so a stretch may have left Lua.
  const uint32_t idle_ticks = owed_.idle_ticks;
  if (std::exchange(idle_ticks_, idle_ticks) != idle_ticks) NoteIdle();
  const bool was_idle = std::exchange(was_idle_, false);
  if (!was_idle) certain_bytes_ += growth;
  uncharged_ += growth;
  if (!std::exchange(is_measuring_, true)) return {0, 1};

  const uint64_t bytes = was_idle ? 0 : std::min(growth * stride_, uncharged_);
  uncharged_ -= bytes;
  stride_ = ChooseStride();
  is_measuring_ = stride_ == 1;
  return {bytes, std::max(stride_ - 1, 1U)};
}

}  // namespace zmeta::profiler
