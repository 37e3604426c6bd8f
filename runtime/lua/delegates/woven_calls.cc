// A frame is a struct on the C stack, and these are its fields:
//
//   type        As in ZLua.LuaOperands.
//   name        A string: the fixed method's, or the key of the table's function.
//   self        If present, a struct that is passed first, and read back afterwards.
//   in0, ...    The arguments.
//   rest        If present, an object[] of further ones.
//   out0, ...   The results, which start as zero.
#include "runtime/lua/delegates/woven_calls.h"

#include <cstring>
#include <vector>

#include "runtime/lua/delegates/async_calls.h"
#include "runtime/lua/delegates/class_converters.h"
#include "runtime/lua/delegates/holders.h"
#include "runtime/lua/delegates/operands.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/values/describe.h"
#include "schema/model/awaiting.h"

namespace zmeta::lua {
namespace {

// The fields are in the order above, from `name` on.
struct FrameLayout {
  OperandLayouts::Field* fields;
  int input_count;  // With `self`.
  int output_count;
  bool has_self;
  bool has_rest;
  Type* task;  // Null unless the one result is a task, which the function gives asynchronously.
};

struct FrameLayouts {
  AddressMap<void, FrameLayout> by_type_handle;
};

[[gnu::noinline]] FrameLayout NewFrameLayout(Environment& environment, void* type) {
  host::Host& host = environment.host;
  host::Class* klass = host.ClassOfTypeHandle(type);
  const uint32_t start = RequireZLuaField(host, klass, "type").offset;
  std::vector<OperandLayouts::Field> fields = {
      OperandLayouts::Describe(host, RequireZLuaField(host, klass, "name"), start)};
  const auto add = [&](const std::string& name) {
    const host::FieldSummary field = host.FindField(klass, name.c_str());
    if (field.field != nullptr) fields.push_back(OperandLayouts::Describe(host, field, start));
    return field.field != nullptr;
  };
  const auto add_numbered = [&](const char* prefix) {
    int count = 0;
    while (add(Concat(prefix, count))) ++count;
    return count;
  };
  FrameLayout layout{};
  layout.has_self = add("self");
  layout.input_count = add_numbered("in") + (layout.has_self ? 1 : 0);
  layout.has_rest = add("rest");
  layout.output_count = add_numbered("out");
  if (layout.output_count == 1 && !fields.back().is_value_type) {
    Type* result = environment.binder.TypeOf(fields.back().klass);
    if (result != nullptr && IsGivenAsynchronously({result})) layout.task = result;
  }
  layout.fields = environment.arena.Copy(fields).data();
  return layout;
}

FrameLayout LayoutOfFrame(Environment& environment, void* type) {
  auto& layouts = environment.Get<FrameLayouts>().by_type_handle;
  if (const FrameLayout* known = layouts.Find(type)) return *known;
  return layouts.Set(environment.arena, type, NewFrameLayout(environment, type));
}

// The script had a copy. C# may have changed the struct itself meanwhile, and that must stay unless
// the script has changed its copy too.
bool TakeBackSelf(Environment& environment, const Operands& frame, Operand self, int index) {
  // A struct that no plan shows was passed as an `object`, which a script cannot change.
  const Converter* converter = FindConverterOfClass(environment, frame.ClassOf(self));
  if (converter == nullptr) return false;
  const uint32_t size = converter->layout().size;
  const void* before = std::memcpy(ZMETA_SCRATCH(size), frame.PlaceOf(self), size);
  frame.Store(self, index);
  return std::memcmp(before, frame.PlaceOf(self), size) != 0;
}

}  // namespace

bool CallWoven(Environment& environment, lua_State* L, void** type) {
  constexpr int kCallee = 1;
  constexpr Operand kFrameName{0};
  constexpr Operand kFrameSelf{1};
  const FrameLayout layout = LayoutOfFrame(environment, *type);
  const Operands frame(environment, L, type, DialectName::kXLua, layout.fields);
  const auto name = [&] {
    frame.Push(kFrameName);
    return ToText(L, -1);
  };
  ReserveStack(L, layout.input_count + layout.output_count + 4);

  // Below the function lies what is needed after the call: the table and its key, or the struct.
  int next = 1;
  const bool is_method = lua_istable(L, kCallee);
  const bool has_receiver = is_method || layout.has_self;
  if (is_method) {
    frame.Push(kFrameName);
    vm::PushIndexed(L, kCallee, kCallee + 1);
    if (!lua_isfunction(L, -1) && !lua_istable(L, -1) && !lua_isuserdata(L, -1))
      Fail("the table has no function '", name(), "' for its interface");
  } else if (layout.has_self) {
    frame.Push(static_cast<Operand>(next++));
    lua_pushvalue(L, kCallee);
  }
  const int function = vm::Count(L);
  if (has_receiver) lua_pushvalue(L, is_method ? kCallee : kCallee + 1);
  while (next <= layout.input_count) frame.Push(static_cast<Operand>(next++));
  if (layout.has_rest) frame.Spread(static_cast<Operand>(next++));
  if (layout.task != nullptr) [[unlikely]] {
    CallAsynchronously(environment, L, vm::Count(L) - function, *layout.task);
  } else {
    vm::Call(L, vm::Count(L) - function, layout.output_count);
  }

  // Nil gives the default value, as it does for a delegate.
  for (int i = 0; i < layout.output_count; ++i) {
    if (lua_isnil(L, function + i)) continue;
    WithErrorPrefix([&] { return Concat("result ", i + 1, " of ", name()); },
                    [&] { frame.Store(static_cast<Operand>(next + i), function + i); });
  }
  return layout.has_self && TakeBackSelf(environment, frame, kFrameSelf, kCallee + 1);
}

}  // namespace zmeta::lua
