// Converters for the types that C# names at run time, which scripts may have no name for.
//
// A class that no plan shows gets a stand-in type. Its objects reach scripts as System.Object;
// a function still converts to it if it is a delegate, by the signature that the host reports.
#pragma once

#include "runtime/lua/values/converter.h"

namespace zmeta::lua {

// The first is null, and the second throws, for a struct or an enum that no plan shows.
const Converter* FindConverterOfClass(Environment& environment, host::Class* klass);
const Converter& ConverterOfClass(Environment& environment, host::Class* klass);

}  // namespace zmeta::lua
