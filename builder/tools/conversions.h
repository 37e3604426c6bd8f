// What a type's kind does not tell about the Lua values that stand for it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "builder/tools/plan_folder.h"

namespace zmeta::tools {

// A TypeRef, with the plan that it belongs to.
struct TypeUse {
  const fb::TypeRef& ref() const { return plan->type_ref(index); }
  fb::TypeKind kind() const { return ref().kind(); }
  // A definition's full name, without arguments.
  std::string_view name() const { return plan->string(ref().name()); }
  std::span<const uint32_t> arguments() const { return plan->list(ref().arguments()); }
  TypeUse argument(uint32_t position) const { return {plan, arguments()[position]}; }
  TypeUse element() const { return {plan, ref().index()}; }

  const Plan* plan;
  uint32_t index;
};

struct Marshalling {
  fb::MarshalKind kind = fb::MarshalKind::Default;
  // An optional one ends in `?`.
  std::vector<std::string_view> members;
};

// The Lua value that an object of a class such as ZLua.LuaTable holds, and that scripts see for it.
enum class HeldValue : uint8_t { kNone, kTable, kFunction };
HeldValue HeldValueOf(std::string_view full_name);

// The folder must outlive this. Throws as PlanFolder does.
class Conversions {
 public:
  // Reads every plan of the folder.
  explicit Conversions(PlanFolder& folder);

  // The nearest rule: that of a Member or Parameter, given as its `marshal`, or else the type's.
  Marshalling MarshallingOf(TypeUse type, uint32_t marshal) const;

  // The types that reach `target` through one op_Implicit. Those of generic types are left out.
  std::span<const TypeUse> ImplicitSources(TypeUse target) const;

 private:
  void AddOperators(const Plan& plan, const fb::Type& type);

  PlanFolder& folder_;
  std::map<std::string_view, std::vector<TypeUse>> sources_by_target_;
};

}  // namespace zmeta::tools
