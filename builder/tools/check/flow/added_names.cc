#include "builder/tools/check/flow/added_names.h"

#include <algorithm>
#include <set>
#include <string>

#include "schema/model/relations.h"

namespace zmeta::check {
namespace {

void NoteBlindSpot(Context& context, const std::string& cause, const std::string& missing) {
  context.notes->blind_spots.emplace(context.place.line,
                                     cause + ", so " + missing + " is not reported");
}

void OpenToMembers(Context& context, Type& type, const std::string& cause) {
  context.new_computed_names.members.insert(&type);
  NoteBlindSpot(context, cause, "a missing member of " + ShownNameOf(type));
}

// An object may be of a class that derives from its declared one.
bool IsAmong(Context& context, const Value& owner, const std::set<Type*>& types) {
  return std::any_of(types.begin(), types.end(), [&](Type* type) {
    return Inherits(context.types, *owner.type, *type) ||
           (owner.may_have_more && Inherits(context.types, *type, *owner.type));
  });
}

}  // namespace

void AddName(Context& context, const Value& owner, const Value& name) {
  constexpr char kCause[] = "this adds a computed name";
  if (name.is(ValueKind::kString)) {
    context.knowledge.added_names.insert(name.text);
  } else if (owner.type != nullptr) {
    OpenToMembers(context, *owner.type, kCause);
  } else {
    context.new_computed_names.tables.emplace(owner.kind, owner.text);
    const std::string_view root = owner.is_xlua() ? "CS" : "CSharp";
    NoteBlindSpot(context, kCause,
                  "a missing name in " + std::string(owner.text.empty() ? root : owner.text));
  }
}

void RegisterMethod(Context& context, const Value& name, const Value& method) {
  constexpr char kCause[] = "this registers a computed name";
  if (name.is(ValueKind::kString)) {
    context.knowledge.registered_names.insert(name.text);
  } else if (method.is(ValueKind::kMethods) && method.type != nullptr) {
    context.new_computed_names.methods.insert(method.type);
    NoteBlindSpot(context, kCause, "reading a missing member of " + ShownNameOf(*method.type));
  } else {
    context.new_computed_names.methods_of_any_type = true;
    NoteBlindSpot(context, kCause, "reading a missing member of any type");
  }
}

void PatchMetatable(Context& context, const Value& metatable, const Value& key) {
  if (!key.is(ValueKind::kString) || key.text == "__index" || key.text == "__newindex") {
    OpenToMembers(context, *metatable.type, "this changes a metatable");
  }
}

bool HasComputedNames(const Context& context, const Value& table) {
  return context.knowledge.computed_names.tables.contains({table.kind, table.text});
}

bool MayHaveGained(Context& context, const Value& owner, std::string_view name, bool is_write) {
  const ComputedNames& computed = context.knowledge.computed_names;
  if (IsAmong(context, owner, computed.members)) return true;
  // Only the default dialect registers methods.
  return !is_write && !owner.is_xlua() &&
         (context.knowledge.registered_names.contains(name) || computed.methods_of_any_type ||
          IsAmong(context, owner, computed.methods));
}

}  // namespace zmeta::check
