#include "builder/planner/assemblies/attributes.h"

#include <string_view>

namespace zmeta::planner {
namespace {

struct Known {
  metadata::TypeName name;
  Attributes::Found Attributes::*found;
};

constexpr std::string_view kCompilerServices = "System.Runtime.CompilerServices";

constexpr Known kKnown[] = {
    {{"System", "FlagsAttribute"}, &Attributes::flags},
    {{"System", "ObsoleteAttribute"}, &Attributes::obsolete},
    {{"System", "ParamArrayAttribute"}, &Attributes::param_array},
    {{kCompilerServices, "DateTimeConstantAttribute"}, &Attributes::date_time_constant},
    {{kCompilerServices, "DecimalConstantAttribute"}, &Attributes::decimal_constant},
    {{kCompilerServices, "ExtensionAttribute"}, &Attributes::extension},
    {{kCompilerServices, "IsByRefLikeAttribute"}, &Attributes::by_ref_like},
    {{kCompilerServices, "IsReadOnlyAttribute"}, &Attributes::read_only},
    {{kCompilerServices, "RequiresLocationAttribute"}, &Attributes::read_only},
    {{"System.Runtime.InteropServices", "UnmanagedCallersOnlyAttribute"},
     &Attributes::unmanaged_callers_only},
    {{"XLua", "BlackListAttribute"}, &Attributes::black_list},
    {{"XLua", "CSharpCallLuaAttribute"}, &Attributes::csharp_call_lua},
    {{"XLua", "HotfixAttribute"}, &Attributes::hotfix},
    {{"XLua", "LuaCallCSharpAttribute"}, &Attributes::marked},
    {{"XLua", "ReflectionUseAttribute"}, &Attributes::marked},
    {{"ZLua", "LuaAliasAttribute"}, &Attributes::alias},
    {{"ZLua", "LuaMarshalAsAttribute"}, &Attributes::marshal_as},
};

}  // namespace

Attributes::Attributes(const metadata::Rows<metadata::CustomAttribute>& rows) {
  for (const metadata::CustomAttribute attribute : rows) {
    const metadata::TypeName name = attribute.type_name();
    for (const Known& known : kKnown) {
      if (known.name == name) this->*known.found = attribute;
    }
  }
}

}  // namespace zmeta::planner
