#include "runtime/host/il2cpp/web_collector.h"

#include "runtime/host/il2cpp/api.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include <set>
#include <utility>

// IL2CPP is linked into the program, and so is Boehm's collector, whose API has the last three.
extern "C" {
void il2cpp_gc_disable();
void il2cpp_gc_enable();
bool il2cpp_gc_is_disabled();
int GC_get_finalize_on_demand();
void GC_set_finalize_on_demand(int);
int GC_invoke_finalizers();
}

namespace zmeta::host::il2cpp {
namespace {

// The browser's call cannot be taken back, and may come after its collector is gone.
std::set<void*>& LiveCollectors() {
  static auto& live = *new std::set<void*>;
  return live;
}

}  // namespace

FinalizersHeld::FinalizersHeld() : were_held_(GC_get_finalize_on_demand()) {
  GC_set_finalize_on_demand(1);
}

FinalizersHeld::~FinalizersHeld() { GC_set_finalize_on_demand(were_held_); }

WebCollector::WebCollector() { LiveCollectors().insert(this); }

WebCollector::~WebCollector() { LiveCollectors().erase(this); }

void WebCollector::CollectGarbage() {
  if (!is_between_frames_) return StartCollection();
  const FinalizersHeld held;
  // Disabling is counted, so a game that has disabled the collector once more keeps it so.
  const bool was_disabled = il2cpp_gc_is_disabled();
  if (was_disabled) il2cpp_gc_enable();
  api.gc_collect(/*generation=*/0);
  if (was_disabled) il2cpp_gc_disable();
}

void WebCollector::StartCollection() {
  AskToBeCalled();
  is_collection_due_ = true;
}

void WebCollector::RunBetweenFrames(const std::function<void()>& task) {
  AskToBeCalled();
  task_ = task;
}

void WebCollector::AskToBeCalled() {
  if (!is_collection_due_ && !task_) emscripten_async_call(DoWhatIsDue, this, /*millis=*/0);
}

// The task cannot destroy its Host, since a state refuses to close while a script of its runs. A
// finalizer of C#'s can, so those come last.
void WebCollector::DoWhatIsDue(void* collector) {
  if (!LiveCollectors().contains(collector)) return;
  auto& self = *static_cast<WebCollector*>(collector);
  const std::function<void()> task = std::exchange(self.task_, nullptr);
  self.is_between_frames_ = true;
  if (std::exchange(self.is_collection_due_, false)) self.CollectGarbage();
  if (task) task();
  self.is_between_frames_ = false;
  GC_invoke_finalizers();
}

}  // namespace zmeta::host::il2cpp

#endif
