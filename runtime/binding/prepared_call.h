// Each Callee that a script's call can go through is kept in a list, so that the profiler can put
// its own entry there. A warm call therefore never asks whether it is being profiled.
#pragma once

#include "runtime/host/host.h"
#include "schema/model/types.h"

namespace zmeta {

struct PreparedCall {
  host::Callee callee;   // It is first, so that an entry can find the rest. It is never copied.
  const Member* member;  // Null for an override, which the next two name.
  host::Method* method;
  host::Class* receiver;
  PreparedCall* earlier = nullptr;
  void* watch = nullptr;  // The watcher's own.
};

class CallWatcher {
 public:
  virtual void Watch(PreparedCall& call) = 0;

 protected:
  ~CallWatcher() = default;
};

}  // namespace zmeta
