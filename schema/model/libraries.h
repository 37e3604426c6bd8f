// The names in the tables `zlua` and `xlua`, and in the module `zmeta`. The runtime does not
// compile unless it has a function for each.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace zmeta {

// clang-format off
inline constexpr auto kZLuaFunctions = std::to_array<std::string_view>({
    "typeof", "get_type_from_name", "make_generic_type", "make_generic_method",
    "make_szarray_type", "make_mdarray_type", "new_szarray_by_element_type",
    "new_szarray_by_szarray_type", "new_mdarray_by_spec", "new_mdarray_by_mdarray_type",
    "to_bytes", "to_table", "box", "unbox", "cast", "to_delegate", "get_opaquevalue",
    "set_opaquevalue", "signature", "register_method", "use_extensions", "is_null", "each", "await",
});
// clang-format on

// The keys and values of `zlua.types`.
inline constexpr auto kZLuaTypeNames = std::to_array<std::pair<const char*, const char*>>({
    {"void", "System.Void"},       {"bool", "System.Boolean"},    {"char", "System.Char"},
    {"byte", "System.Byte"},       {"sbyte", "System.SByte"},     {"short", "System.Int16"},
    {"ushort", "System.UInt16"},   {"int", "System.Int32"},       {"int32", "System.Int32"},
    {"uint", "System.UInt32"},     {"long", "System.Int64"},      {"ulong", "System.UInt64"},
    {"float", "System.Single"},    {"double", "System.Double"},   {"intptr", "System.IntPtr"},
    {"uintptr", "System.UIntPtr"}, {"decimal", "System.Decimal"}, {"object", "System.Object"},
    {"string", "System.String"},
});

inline constexpr auto kZMetaFunctions = std::to_array<std::string_view>(
    {"collect_cycles", "held", "start_debugger", "stop_debugger", "start_profiler", "stop_profiler",
     "await", "is_null", "use_extensions", "reload"});

inline constexpr auto kXLuaFunctions = std::to_array<std::string_view>(
    {"sethook", "getmetatable", "setmetatable", "setclass", "import_type", "load_assembly",
     "get_generic_method", "tofunction", "release", "private_accessible", "hotfix"});

}  // namespace zmeta
