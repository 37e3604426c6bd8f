// Finds the row of a Lua function, a C function or a C# member, and names it.
#pragma once

#include <map>
#include <unordered_map>

#include "runtime/binding/prepared_call.h"
#include "runtime/devtools/profiler/profile.h"
#include "runtime/lua/vm/sampling.h"

namespace zmeta::profiler {

namespace vm = lua::vm;

// Nothing here runs a script, raises a Lua error or allocates in Lua.
class RowFinder {
 public:
  using RowId = Profile::RowId;
  // Of a C function that no module has, such as a metamethod of ours. Stacks leave it out.
  static constexpr RowId kNoRow = UINT32_MAX;

  RowFinder(Profile& profile, host::Host& host) : profile_(profile), host_(host) {}

  // Names functions by where the loaded modules and the globals have them: the C functions, and
  // those Lua functions that have a row by now.
  void ReadModules(lua_State* L);

  RowId OfFrame(lua_State* thread, vm::CallFrame frame);
  RowId OfCode(vm::Code code);
  // For the result of vm::GlimpseCodePlace. It may be kNoRow.
  RowId OfCodePlace(lua_State* L, const void* place);
  // The overloads of a method share a row, and so do a getter and its setter.
  RowId OfMember(const Member& member);
  RowId OfCall(const PreparedCall& call);

  // Lua is freeing a block that may be a function's code.
  void Forget(const void* block) noexcept;

 private:
  struct KnownCode {
    RowId row;
    const void* start;
    int naming_tries = 0;
  };

  KnownCode& Know(vm::Code code);
  void ReadTable(lua_State* L, const std::string& prefix, int further_levels);
  void NameFunction(lua_State* L, const std::string& name);

  Profile& profile_;
  host::Host& host_;
  std::unordered_map<const void*, KnownCode> codes_;
  std::map<const void*, vm::Code, std::greater<>> codes_by_start_;
  std::unordered_map<const void*, std::string> c_names_;
  std::unordered_map<RowId, std::string> lua_names_;
};

}  // namespace zmeta::profiler
