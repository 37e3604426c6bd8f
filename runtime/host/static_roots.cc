#include "runtime/host/static_roots.h"

#include <mutex>

namespace zmeta::host {
namespace {

// A node of the list is an object[] with these elements.
enum : uint32_t { kHeld, kNext, kNodeLength };

// States on other threads change the list too. No managed code runs under this lock, so it cannot
// be entered twice, and a thread that waits for it never holds up a collection.
std::mutex list_mutex;

}  // namespace

Root StaticRoots::Add(Handle object) {
  if (!first_node_) first_node_ = host_.FindRootsField();
  if (*first_node_ != nullptr) Link(object);
  return host_.NewRoot(object, RootKind::kPinned);
}

void StaticRoots::Remove(Root root) {
  if (first_node_.value_or(nullptr) != nullptr) {
    Object* object = nullptr;
    host_.ReadRoot(root, &object);
    Unlink(&object);
  }
  host_.FreeRoot(root);
}

void StaticRoots::Link(Handle object) {
  Object* node = nullptr;
  Object** elements = NewObjectArray(host_, kNodeLength, &node);
  host_.StoreReference(elements + kHeld, object);

  const std::lock_guard lock(list_mutex);
  Object* next = nullptr;
  host_.ReadStatic(*first_node_, &next);
  host_.StoreReference(elements + kNext, &next);
  host_.WriteStatic(*first_node_, &node);
}

void StaticRoots::Unlink(Handle object) {
  const std::lock_guard lock(list_mutex);
  Object* previous = nullptr;
  Object* node = nullptr;
  Object* next = nullptr;
  host_.ReadStatic(*first_node_, &node);
  for (; node != nullptr; previous = node, node = next) {
    host_.Pin(ElementsOf(node) + kNext, &next);
    if (ElementsOf(node)[kHeld] != *object) continue;
    if (previous == nullptr) return host_.WriteStatic(*first_node_, &next);
    host_.StoreReference(ElementsOf(previous) + kNext, &next);
    return KeepPinned(previous);
  }
}

Object** NewObjectArray(Host& host, uint32_t length, Object** result) {
  const Dimension dimension{0, length};
  host.NewArray(host.ArrayClass(host.FindCoreClass("System", "Object"), 0), {&dimension, 1},
                result);
  return ElementsOf(*result);
}

}  // namespace zmeta::host
