// IL2CPP's collector on the web, where it cannot scan the stack.
//
// Unity keeps it disabled while any code runs, and lets it collect at the end of a frame. So a
// reference on the stack is safe, but nothing is freed on demand. When the browser calls us between
// two frames, no frame of the game is on the stack, and we may collect in the same way.
#pragma once

#include <functional>

namespace zmeta::host::il2cpp {

// The web has no finalizer thread. A finalizer runs inside whichever allocation comes next, and
// could call a script in the middle of work that must see none. While one of these exists,
// finalizers wait.
class [[maybe_unused]] FinalizersHeld {
 public:
#ifdef __EMSCRIPTEN__
  FinalizersHeld();
  FinalizersHeld(const FinalizersHeld&) = delete;
  FinalizersHeld& operator=(const FinalizersHeld&) = delete;
  ~FinalizersHeld();

 private:
  int were_held_;
#endif
};

// It exists only on the web. Its functions are those of a Host.
class WebCollector {
 public:
  WebCollector();
  WebCollector(const WebCollector&) = delete;
  WebCollector& operator=(const WebCollector&) = delete;
  ~WebCollector();

  void CollectGarbage();
  void StartCollection();
  bool ContinueCollection() const { return is_collection_due_; }
  void RunBetweenFrames(const std::function<void()>& task);

 private:
  void AskToBeCalled();
  static void DoWhatIsDue(void* collector);

  std::function<void()> task_;
  bool is_collection_due_ = false;
  bool is_between_frames_ = false;
};

}  // namespace zmeta::host::il2cpp
