// Runs each Lua file among the arguments with a global `harness`, which does what Lua cannot: it
// opens further states, makes their allocations fail, forges plans and makes foreign userdata.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <lua.hpp>
#include <map>
#include <new>
#include <string>

#include "schema/plan.h"
#include "tests/conformance/script_state.h"
#include "tests/schema/file_editor.h"

namespace {
std::atomic<int64_t> live_blocks = 0;
}  // namespace

// AddressSanitizer owns the allocator, and finds leaks itself.
#ifndef __SANITIZE_ADDRESS__
#pragma GCC visibility push(default)
[[gnu::noinline]] void* operator new(size_t size) {
  ++live_blocks;
  if (void* block = std::malloc(size)) return block;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block != nullptr) --live_blocks;
  std::free(block);
}
void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }
#pragma GCC visibility pop
#endif

namespace zmeta {
namespace {

void InstallHarness(lua_State* L);

// A state under test. Scripts hold it as light userdata, and must close it.
struct Subject {
  lua_State* lua = nullptr;
  zmeta_state* state = nullptr;
  // Allocations to grant, and then to refuse.
  lua_Integer grants = 0;
  lua_Integer refusals = 0;
  // What a sandbox's loader has.
  std::map<std::string, std::string> modules;
};

void* Allocate(void* context, void* block, size_t old_size, size_t size) {
  Subject& subject = *static_cast<Subject*>(context);
  if (size == 0) {
    std::free(block);
    return nullptr;
  }
  const bool grows = block == nullptr || size > old_size;
  if (grows && subject.grants-- <= 0 && subject.refusals-- > 0) return nullptr;
  return std::realloc(block, size);
}

Subject& SubjectOf(lua_State* L) { return *static_cast<Subject*>(lua_touserdata(L, 1)); }

// Nothing, or the error.
int Report(lua_State* L, bool succeeded) {
  lua_pushstring(L, succeeded ? nullptr : zmeta_last_error());
  return 1;
}

// () -> a Lua state without zmeta.
int NewState(lua_State* L) {
  auto* subject = new Subject;
  subject->lua = lua_newstate(Allocate, subject);
  luaL_openlibs(subject->lua);
  InstallHarness(subject->lua);
  lua_pushlightuserdata(L, subject);
  return 1;
}

// (state, dialect, plans, is_sandbox?, memory_limit?) -> error?
int Open(lua_State* L) {
  Subject& subject = SubjectOf(L);
  const std::array<const char*, 3> dialects{"zlua", "xlua", nullptr};
  zmeta_options options{};
  options.size = sizeof options;
  options.lua = subject.lua;
  options.dialect = static_cast<zmeta_dialect>(luaL_checkoption(L, 2, nullptr, dialects.data()));
  options.plan_folder = luaL_checkstring(L, 3);
  options.sandbox = lua_toboolean(L, 4);
  options.memory_limit = lua_tointeger(L, 5);
  subject.state = zmeta_open(&options);
  return Report(L, subject.state != nullptr);
}

zmeta_status LoadModule(void* subject, const char* name, size_t size, zmeta_text* reply) {
  const auto& modules = static_cast<Subject*>(subject)->modules;
  const auto found = modules.find({name, size});
  if (found != modules.end()) *reply = {found->second.data(), found->second.size()};
  return ZMETA_OK;
}

// (dialect, plans, allow, deny, bytes, instructions, milliseconds, modules) -> state, error?
int OpenSandbox(lua_State* L) {
  enum : int { kDialect = 1, kPlans, kAllow, kDeny, kBytes, kInstructions, kTime, kModules };
  auto* subject = new Subject;
  for (lua_pushnil(L); lua_next(L, kModules) != 0; lua_pop(L, 1)) {
    subject->modules[lua_tostring(L, -2)].assign(lua_tostring(L, -1), lua_rawlen(L, -1));
  }
  zmeta_options options{};
  options.size = sizeof options;
  if (lua_tostring(L, kDialect) == std::string("xlua")) options.dialect = ZMETA_DIALECT_XLUA;
  options.plan_folder = lua_tostring(L, kPlans);
  options.load_module = LoadModule;
  options.context = subject;
  options.sandbox = 1;
  options.sandbox_allow = lua_tostring(L, kAllow);
  options.sandbox_deny = lua_tostring(L, kDeny);
  options.memory_limit = lua_tointeger(L, kBytes);
  options.instruction_limit = lua_tointeger(L, kInstructions);
  options.time_limit = lua_tointeger(L, kTime);
  subject->state = zmeta_open(&options);
  lua_pushlightuserdata(L, subject);
  return 1 + Report(L, subject->state != nullptr);
}

// (value) -> its metatable, which a sandbox would hide.
int GetAnyMetatable(lua_State* L) {
  if (lua_getmetatable(L, 1) == 0) lua_pushnil(L);
  return 1;
}

// (state), which gives a sandbox the global `harness`.
int LendHarness(lua_State* L) {
  InstallHarness(zmeta_lua(SubjectOf(L).state));
  return 0;
}

// (state) -> error?
int AddModule(lua_State* L) {
  return Report(L, zmeta_add_module(SubjectOf(L).state, "native", luaopen_utf8) == ZMETA_OK);
}

// (state) -> error?
int Tick(lua_State* L) { return Report(L, zmeta_tick(SubjectOf(L).state, nullptr) == ZMETA_OK); }

// (state, code) -> error?
int Run(lua_State* L) {
  size_t size = 0;
  const char* code = luaL_checklstring(L, 2, &size);
  return Report(L, zmeta_run(SubjectOf(L).state, code, size, "subject") == ZMETA_OK);
}

// (state, grants, refusals) -> whether the last such order led to a refusal.
int Starve(lua_State* L) {
  Subject& subject = SubjectOf(L);
  lua_pushboolean(L, subject.grants < 0);
  subject.grants = luaL_checkinteger(L, 2);
  subject.refusals = luaL_checkinteger(L, 3);
  return 1;
}

// (state) -> error?
int Close(lua_State* L) {
  if (SubjectOf(L).lua != nullptr) lua_close(SubjectOf(L).lua);
  const zmeta_status status = zmeta_close(SubjectOf(L).state);
  delete &SubjectOf(L);
  return Report(L, status == ZMETA_OK);
}

// () -> how many blocks C++ has allocated and not freed.
int CountBlocks(lua_State* L) {
  lua_pushinteger(L, live_blocks);
  return 1;
}

std::span<const uint8_t> BytesOf(lua_State* L) {
  size_t size = 0;
  const char* bytes = luaL_checklstring(L, 1, &size);
  return {reinterpret_cast<const uint8_t*>(bytes), size};
}

// (file) -> the file with the right checksums.
int ResealFile(lua_State* L) {
  const std::vector<uint8_t> file = Reseal(BytesOf(L));
  lua_pushlstring(L, reinterpret_cast<const char*>(file.data()), file.size());
  return 1;
}

// (plan) -> the offset of each method's record.
int FindMethods(lua_State* L) {
  const std::span<const uint8_t> bytes = BytesOf(L);
  const Plan plan("the plan", bytes);
  lua_newtable(L);
  for (uint32_t i = 0; i < plan.member_count(); ++i) {
    if (plan.member(i).kind() < fb::MemberKind::Method) continue;
    lua_pushinteger(L, reinterpret_cast<const uint8_t*>(&plan.member(i)) - bytes.data());
    lua_rawseti(L, -2, luaL_len(L, -2) + 1);
  }
  return 1;
}

// (size) -> full userdata of rubbish.
int NewUserdata(lua_State* L) {
  const auto size = static_cast<size_t>(luaL_checkinteger(L, 1));
  std::memset(lua_newuserdatauv(L, size, 0), 0xA5, size);
  return 1;
}

// (address) -> light userdata.
int NewPointer(lua_State* L) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): forging one is the point.
  lua_pushlightuserdata(L, reinterpret_cast<void*>(luaL_checkinteger(L, 1)));
  return 1;
}

void InstallHarness(lua_State* L) {
  constexpr auto kFunctions = std::to_array<luaL_Reg>({
      {"new_state", NewState},
      {"open", Open},
      {"open_sandbox", OpenSandbox},
      {"lend_harness", LendHarness},
      {"getmetatable", GetAnyMetatable},
      {"add_module", AddModule},
      {"tick", Tick},
      {"run", Run},
      {"starve", Starve},
      {"close", Close},
      {"count_blocks", CountBlocks},
      {"reseal", ResealFile},
      {"find_methods", FindMethods},
      {"userdata", NewUserdata},
      {"pointer", NewPointer},
      {"list_names", zmeta_list_names},
      {nullptr, nullptr},
  });
  lua_newtable(L);
  luaL_setfuncs(L, kFunctions.data(), 0);
  lua_setglobal(L, "harness");
  if (lua_getglobal(L, "package") == LUA_TTABLE) {
    lua_pushliteral(L, "tests/conformance/?.lua;tests/robustness/lib/?.lua");
    lua_setfield(L, -2, "path");
  }
  lua_pop(L, 1);
}

TEST(Robustness, ScriptsPass) {
  StartTestHost();
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  for (const std::string& file : std::span(arguments).subspan(1)) {
    if (!file.ends_with(".lua")) continue;
    ScriptState state;
    InstallHarness(state.lua());
    state.RunAsTest([&] { state.RunFile(file); });
  }
}

}  // namespace
}  // namespace zmeta
