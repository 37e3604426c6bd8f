#include "builder/tools/check/iteration.h"

#include "builder/tools/check/conversions.h"

namespace zmeta::check {
namespace {

const ScriptType* ElementOf(Context& context, const ScriptType& collection) {
  if (collection.is_array()) return collection.arguments.front();
  TypeList sequences = context.types.Ancestors(collection);
  sequences.push_back(&collection);
  std::erase_if(sequences, [](const ScriptType* type) {
    return FullName(type->definition) != "System.Collections.Generic.IEnumerable`1" ||
           type->arguments.empty();
  });
  return sequences.size() == 1 ? sequences.front()->arguments.front() : nullptr;
}

}  // namespace

Values Iterate(Context& context, const Value& collection) {
  if (!collection.is(ValueKind::kObject)) return {};
  context.Keep("System.Collections.IEnumerable", "GetEnumerator");
  context.Keep("System.Collections.IEnumerator", "MoveNext");
  context.Keep("System.Collections.IEnumerator", "Current");
  context.Keep("System.IDisposable", "Dispose");
  const ScriptType* element = ElementOf(context, *collection.type);
  if (element == nullptr || element->kind == fb::TypeKind::Object) return {};
  const auto crossed = [&](const ScriptType* type) {
    return FromCSharp(context, Slot::Of(type), collection.dialect);
  };
  if (FullName(element->definition) == "System.Collections.Generic.KeyValuePair`2") {
    return {{crossed(element->arguments.front()), crossed(element->arguments.back())}};
  }
  return {{Value{}, crossed(element)}};
}

}  // namespace zmeta::check
