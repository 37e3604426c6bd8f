#include "runtime/lua/state/instance.h"

#include "runtime/lua/state/dialect.h"

namespace zmeta::lua {

Instance* Wake(void* dormant) {
  auto* instance = static_cast<Instance*>(dormant);
  instance->view->environment.dialect->Wake(*instance);
  return instance;
}

}  // namespace zmeta::lua
