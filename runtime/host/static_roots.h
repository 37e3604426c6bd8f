// Roots that Unity sees.
//
// Resources.UnloadUnusedAssets unloads every asset that it cannot reach from a static field outside
// the core library, and it ignores GC handles. So whatever Lua holds must hang from such a field.
// The states of a domain share one field, which leads to a linked list of their pinned objects.
#pragma once

#include <optional>

#include "runtime/host/host.h"

namespace zmeta::host {

class StaticRoots {
 public:
  explicit StaticRoots(Host& host) : host_(host) {}

  // Keeps the object alive and in place until Remove.
  Root Add(Handle object);
  // It searches from the newest root, so remove roots in the reverse order of their making.
  void Remove(Root root);

 private:
  void Link(Handle object);
  void Unlink(Handle object);

  Host& host_;
  std::optional<Field*> first_node_;  // Empty until the first Add.
};

// A new object[], pinned by `*result`. Returns its elements.
Object** NewObjectArray(Host& host, uint32_t length, Object** result);

}  // namespace zmeta::host
