// Values as they cross between C# and Lua.
#pragma once

#include "builder/tools/check/context.h"

namespace zmeta::check {

// A field, parameter, result or element: its type, and the rule that says how it crosses.
struct Slot {
  // With the type's own rule.
  static Slot Of(const ScriptType* type);
  // `marshal` is a record's field of that name.
  static Slot Of(Context& context, const ScriptMember& member, uint32_t type_ref, uint32_t marshal,
                 const TypeList& method_arguments = {});

  bool is_unpacked() const {
    return rule != nullptr && rule->kind() == fb::MarshalKind::UnpackedValues;
  }
  // How many Lua values stand for it.
  size_t width() const { return is_unpacked() ? plan->list(rule->members()).size() : 1; }

  const ScriptType* type = nullptr;
  const fb::MarshalRule* rule = nullptr;
  // The rule's.
  const Plan* plan = nullptr;
};

// What a script gets. It is known only if it is a userdata.
Value FromCSharp(Context& context, const Slot& slot, Dialect dialect);

// Keeps the members that the runtime may call to convert the value, and tells a function which
// delegate it becomes.
void ToCSharp(Context& context, const Slot& slot, Value& value, Dialect dialect);

enum class Fit { kNever, kMaybe, kExactly };
Fit FitOf(const Slot& slot, const Value& value, Dialect dialect);

}  // namespace zmeta::check
