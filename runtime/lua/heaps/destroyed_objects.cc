#include "runtime/lua/heaps/destroyed_objects.h"

#include <algorithm>
#include <array>

#include "runtime/host/reflection.h"

namespace zmeta::lua {

void DestroyedObjects::CheckSome() {
  // However many objects there are, each has its turn within a few seconds.
  const uint32_t turns = std::min(objects_.size(), 32 + objects_.size() / 256);
  bool found_any = false;
  for (uint32_t turn = 0; turn < turns; ++turn) {
    next_ = (next_ + 1) % objects_.size();
    Instance* instance = objects_.InstanceAt(next_);
    if (instance == nullptr || instance->form() != Form::kObject) continue;
    // An operator that calls a script could free the instance.
    if (!IsDestroyed(*instance) || objects_.InstanceAt(next_) != instance) continue;
    objects_.PutToSleep(*instance);
    found_any = true;
  }
  if (found_any) host::ScrubStack(host::kDepthOfAllocating);
}

bool DestroyedObjects::IsDestroyed(const Instance& instance) {
  const host::Callee* const* known = equalities_.Find(instance.klass);
  const host::Callee* equality =
      known ? *known
            : equalities_.Set(environment_.arena, instance.klass, FindEquality(instance.klass));
  if (equality == nullptr) return false;
  Object* null = nullptr;
  std::array<void*, 2> operands{instance.reference, &null};
  uint64_t result = 0;
  return (*equality)(operands.data(), &result) && host::Load<uint8_t>(&result) != 0;
}

const host::Callee* DestroyedObjects::FindEquality(host::Class* klass) {
  host::Host& host = environment_.host;
  host::Class* base = host.BaseOf(klass);
  if (base == nullptr) return nullptr;
  if (host.BaseOf(base) != nullptr) return FindEquality(base);
  try {
    host::Method* equality = host::FindMethod(host, klass, "op_Equality", 2);
    const bool is_unitys =
        equality != nullptr && host.ParameterTypeName(equality, 0) == "UnityEngine.Object" &&
        host.ParameterType(equality, 0).klass == klass &&
        host.ParameterType(equality, 1).klass == klass && host::Guardian::IsAvailable(host);
    return is_unitys ? &environment_.arena.New<host::Callee>(host.Prepare(equality)) : nullptr;
  } catch (const std::runtime_error&) {
    return nullptr;  // What the host cannot load is a script's error, when that uses it.
  }
}

}  // namespace zmeta::lua
