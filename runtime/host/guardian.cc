#include "runtime/host/guardian.h"

#include <cstring>

namespace zmeta::host {
namespace {

Object** WardOf(Object* guardian) { return reinterpret_cast<Object**>(BoxedValue(guardian)); }

}  // namespace

Guardian::Guardian(Host& host, Handle ward) : host_(host) {
  Object* self = nullptr;
  host.NewObject(host.FindOwnClass("Guardian"), &self);
  host.StoreReference(WardOf(self), ward);
  weak_ward_ = host.NewRoot(ward, RootKind::kWeak);
  self_ = host.NewRoot(&self, RootKind::kWeakUntilFreed);
  hidden_address_ = ~reinterpret_cast<uintptr_t>(self);
}

Guardian::~Guardian() {
  Object* self = nullptr;
  ReadSelf(&self);
  if (self != nullptr) *WardOf(self) = nullptr;
  host_.FreeRoot(weak_ward_);
  if (self_ != 0) host_.FreeRoot(self_);
}

void Guardian::ReadSelf(Object** result) const {
  if (self_ != 0) return host_.ReadRoot(self_, result);
  Store(result, ~hidden_address_);
  // Boehm's collector marks what finalizers reach while other threads already run again. Reading a
  // weak root waits for the end of that, and any later collection sees the result on the stack.
  WasAbandoned();
}

void Guardian::ReadWard(Object** result) const {
  Object* self = nullptr;
  ReadSelf(&self);
  host_.Pin(WardOf(self), result);
  KeepPinned(self);
}

bool Guardian::WasAbandoned() const {
  Object* ward = nullptr;
  host_.ReadRoot(weak_ward_, &ward);
  return ward == nullptr;
}

[[gnu::noinline]] void ScrubStack([[maybe_unused]] size_t depth) {
#ifndef __EMSCRIPTEN__  // There the collector reads no stack.
  void* zeros = std::memset(__builtin_alloca(depth), 0, depth);
  asm volatile("" : : "r"(zeros) : "memory");
#endif
}

}  // namespace zmeta::host
