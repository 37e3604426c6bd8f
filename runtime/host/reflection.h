// What both hosts offer only through their class library, written once over the Host interface.
// These calls are slow, and use only methods that stripping leaves in every Player.
#pragma once

#include <span>
#include <string>

#include "runtime/host/host.h"

namespace zmeta::host {

// A method of the core library that zmeta calls by name. The Unity package must keep it from the
// linker.
struct CoreMethod {
  const char* name_space;
  const char* type;
  const char* name;
  uint32_t parameter_count = 0;
};
// Throws if the host lacks it.
Method* RequireMethod(Host& host, const CoreMethod& which);
// A method that the class itself declares. Null if there is none, or if `klass` is null.
Method* FindMethod(Host& host, Class* klass, std::string_view name, uint32_t parameter_count);

// Type.MakeGenericType and MethodInfo.MakeGenericMethod. They throw with the runtime's reason.
Class* CloseClass(Host& host, Class* definition, std::span<Class* const> arguments);
Method* CloseMethod(Host& host, Method* definition, std::span<Class* const> arguments);
// Closes a generic method with the type arguments of another.
Method* CloseMethodLike(Host& host, Method* definition, Method* model);

// As Type.FullName, for any class.
std::string FullNameOf(Host& host, Class* klass);

// The exception's type, message and stack, or as much of that as it will give.
std::string DescribeException(Host& host, Handle exception);

// A string object's text; empty for null.
std::string TextOf(Handle string);

}  // namespace zmeta::host
