// The way from a root global to a type.
#pragma once

#include <string_view>

#include "builder/tools/check/flow/context.h"

namespace zmeta::check {

// `CSharp[name]`
Value FindAssembly(Context& context, std::string_view name);

// `CSharp.Assembly[name]`
Value FindType(Context& context, const Value& assembly, std::string_view name);

// `CS.A.B[name]`
Value FindInNamespace(Context& context, const Value& name_space, std::string_view name);

}  // namespace zmeta::check
