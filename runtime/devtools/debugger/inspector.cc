#include "runtime/devtools/debugger/inspector.h"

#include <array>
#include <chrono>
#include <memory>

#include "runtime/devtools/debugger/csharp_values.h"
#include "runtime/devtools/debugger/requests_source.h"
#include "runtime/devtools/debugger/variables_source.h"
#include "runtime/lua/state/guard.h"
#include "runtime/lua/state/hooks.h"
#include "runtime/lua/state/stack.h"
#include "runtime/lua/vm/call_stack.h"
#include "runtime/lua/vm/thread_hook.h"

namespace zmeta::debugger {
namespace {

constexpr std::chrono::seconds kEvaluationTimeLimit(5);
constexpr int kMaxListedCoroutines = 100;

// The question that this thread is answering.
struct Inquiry {
  const Session* session;  // Null while references are only being dropped.
  std::chrono::steady_clock::time_point deadline;
};
thread_local const Inquiry* current_inquiry = nullptr;

// The registry keeps the module of requests.lua under this variable's address.
constexpr char kRequestsKey = 0;

// The library functions of a new state. They have no upvalues, so any state can call them.
struct LibraryEntry {
  std::string library;
  std::string name;
  lua_CFunction function;
};

std::vector<LibraryEntry> ListLibraryFunctions() {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> scratch(luaL_newstate(), lua_close);
  lua_State* L = scratch.get();
  if (L == nullptr) throw std::bad_alloc();
  std::vector<LibraryEntry> entries;
  constexpr std::array<luaL_Reg, 6> kLibraries{{{LUA_GNAME, luaopen_base},
                                                {LUA_COLIBNAME, luaopen_coroutine},
                                                {LUA_DBLIBNAME, luaopen_debug},
                                                {LUA_STRLIBNAME, luaopen_string},
                                                {LUA_TABLIBNAME, luaopen_table},
                                                {LUA_UTF8LIBNAME, luaopen_utf8}}};
  for (const luaL_Reg& library : kLibraries) {
    enum : int { kLibrary = 1, kName, kFunction };
    lua_settop(L, 0);
    lua_pushcfunction(L, library.func);
    if (lua_pcall(L, 0, 1, 0) != LUA_OK) throw std::bad_alloc();
    for (lua_pushnil(L); lua_next(L, kLibrary) != 0; lua_pop(L, 1)) {
      if (const lua_CFunction function = lua_tocfunction(L, kFunction)) {
        entries.push_back({library.name, lua_tostring(L, kName), function});
      }
    }
  }
  return entries;
}

void PushPrivateGlobals(lua_State* L) {
  static const auto* const entries = new std::vector(ListLibraryFunctions());
  lua_newtable(L);
  const int globals = lua_gettop(L);
  lua_pushvalue(L, globals);
  lua_setfield(L, globals, LUA_GNAME);
  for (const LibraryEntry& entry : *entries) {
    luaL_getsubtable(L, globals, entry.library.c_str());
    lua_pushcfunction(L, entry.function);
    lua_setfield(L, -2, entry.name.c_str());
    lua_pop(L, 1);
  }
}

// The natives that are not about C#. variables.lua describes them.

int ReturnNewId(lua_State* L, lua::Environment& /*environment*/) {
  lua_pushinteger(L, NewClientId());
  return 1;
}

int ReturnPathOfChunk(lua_State* L, lua::Environment& /*environment*/) {
  static thread_local std::string path;  // It must outlast a Lua error.
  path = current_inquiry->session->settings()->sources.Find(lua::ToText(L, 1));
  path.empty() ? lua_pushnil(L) : lua::PushText(L, path);
  return 1;
}

int GiveHooks(lua_State* L, lua::Environment& environment) {
  environment.Get<lua::Hooks>().SetForThread(lua_tothread(L, 1), 0);
  return 0;
}

int ReturnSuspendedCoroutines(lua_State* L, lua::Environment& /*environment*/) {
  luaL_checkstack(L, kMaxListedCoroutines, nullptr);
  int count = 0;
  lua::vm::ForEachThread(L, [&](lua_State* thread) {
    if (count < kMaxListedCoroutines && lua_status(thread) == LUA_YIELD &&
        lua::vm::PushThreadIfAlive(L, thread)) {
      ++count;
    }
  });
  return count;
}

void LoadRequests(lua_State* L, lua::Environment& environment) {
  const int globals = lua_gettop(L) + 1;
  const int natives = globals + 1;
  PushPrivateGlobals(L);
  lua_newtable(L);
  lua::SetClosure<ReturnNewId>(L, "new_id", environment);
  lua::SetClosure<ReturnPathOfChunk>(L, "path_of", environment);
  lua::SetClosure<GiveHooks>(L, "give_hooks", environment);
  lua::SetClosure<ReturnSuspendedCoroutines>(L, "suspended_coroutines", environment);
  SetCSharpNatives(L, environment);
  // Each is given the natives, and the module before it.
  lua_pushnil(L);
  for (const std::span<const uint8_t> source : {VariablesSource(), RequestsSource()}) {
    const auto* text = reinterpret_cast<const char*>(source.data());
    if (luaL_loadbufferx(L, text, source.size(), "=zmeta.debugger", "t") != LUA_OK) lua_error(L);
    lua_pushvalue(L, globals);
    lua_setupvalue(L, -2, 1);
    lua_pushvalue(L, natives);
    lua_rotate(L, -3, -1);
    lua_call(L, 2, 1);
  }
  lua_rawsetp(L, LUA_REGISTRYINDEX, &kRequestsKey);
  lua_settop(L, globals - 1);
}

// The arguments that requests.lua reads, which therefore have the right types or are nil.
constexpr std::array kIntegerArguments{
    "stateId", "threadId",   "frameId", "variablesReference", "sourceReference", "start",
    "count",   "startFrame", "levels"};
constexpr std::array kTextArguments{"expression", "context", "filter", "name", "value"};

void PushArguments(lua_State* L, const Json& arguments) {
  lua_newtable(L);
  for (const char* name : kIntegerArguments) {
    const int number = IntegerIn(arguments, name);
    number != 0 ? lua_pushinteger(L, number) : lua_pushnil(L);
    lua_setfield(L, -2, name);
  }
  for (const char* name : kTextArguments) {
    lua::PushText(L, TextIn(arguments, name));
    lua_setfield(L, -2, name);
  }
}

// Of the value on top. A table is a list unless it has keys and no element.
Json ToJson(lua_State* L) {
  const int value = lua_gettop(L);
  if (lua_isboolean(L, value)) return lua_toboolean(L, value) != 0;
  if (lua_isinteger(L, value) != 0) return lua_tointeger(L, value);
  if (!lua_istable(L, value)) return lua::ToText(L, value);
  lua::ReserveStack(L, 2);
  Json json = Json::array();
  for (lua_Integer i = 1; lua_rawgeti(L, value, i) != LUA_TNIL; ++i, lua_pop(L, 1)) {
    json.push_back(ToJson(L));
  }
  // The nil that has ended that loop starts this one.
  for (const bool is_list = !json.empty(); !is_list && lua_next(L, value) != 0; lua_pop(L, 1)) {
    if (json.is_array()) json = Json::object();
    json[std::string(lua::ToText(L, -2))] = ToJson(L);
  }
  lua_settop(L, value);
  return json;
}

}  // namespace

struct Inspector::Question {
  Inspector& inspector;
  const Session* session;
  const char* command;
  const Json& arguments;
  lua_State* thread;
  lua::vm::Copy value{};
};

void Inspector::Install(lua_State* L) {
  for (lua_State** thread : {&worker_, &keeper_}) {
    *thread = lua_newthread(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, thread);
  }
}

Json Inspector::Ask(lua_State* L, const Session& session, const char* command,
                    const Json& arguments) {
  Question question{*this, &session, command, arguments, L};
  return Put(question);
}

std::string Inspector::NoteError(lua_State* L, const Session& session) {
  const Json none = Json::object();
  Question question{*this, &session, "note_error", none, L, lua::vm::Copy(lua::vm::At(L, -1))};
  try {
    return Put(question).get<std::string>();
  } catch (const std::runtime_error&) {
    return std::string(lua::ToText(L, -1));  // The state may be at the limit of its memory.
  }
}

void Inspector::Forget() {
  if (!is_loaded_) return;
  const Json none = Json::object();
  Question question{*this, nullptr, "forget", none, worker_};
  try {
    Put(question);
  } catch (const std::runtime_error&) {
    // Without memory for that call, the module is dropped whole, which needs none.
    lua_pushnil(worker_);
    lua_rawsetp(worker_, LUA_REGISTRYINDEX, &kRequestsKey);
    is_loaded_ = false;
  }
}

void Inspector::KeepAlive(lua_State* thread) {
  lua_settop(keeper_, 0);
  lua::vm::PushThreadIfAlive(keeper_, thread);
}

bool Inspector::IsRunning() { return current_inquiry != nullptr; }

bool Inspector::IsOverdue() {
  const Session* session = current_inquiry->session;
  return (session != nullptr && session->has_ended()) ||
         std::chrono::steady_clock::now() > current_inquiry->deadline;
}

int Inspector::RunQuestion(lua_State* L, Question& question) {
  Inspector& self = question.inspector;
  if (!self.is_loaded_) LoadRequests(L, self.environment_);
  self.is_loaded_ = true;
  lua_rawgetp(L, LUA_REGISTRYINDEX, &kRequestsKey);
  if (lua_getfield(L, -1, question.command) == LUA_TNIL) Fail("Lua is not stopped");
  PushArguments(L, question.arguments);
  lua::vm::PushThreadIfAlive(L, question.thread);
  lua::vm::Push(L, question.value.slot());
  lua_call(L, 3, 1);
  return 1;
}

Json Inspector::Put(Question& question) {
  const Inquiry inquiry{question.session, std::chrono::steady_clock::now() + kEvaluationTimeLimit};
  lua_sethook(worker_, nullptr, 0, 0);
  lua_settop(worker_, 0);
  lua_pushcfunction(worker_, [](lua_State* L) {
    auto& asked = *static_cast<Question*>(lua_touserdata(L, 1));
    return lua::Guard(L, [&] { return RunQuestion(L, asked); });
  });
  lua_pushlightuserdata(worker_, &question);
  int result_count = 0;
  current_inquiry = &inquiry;
  const int status = lua_resume(worker_, nullptr, 1, &result_count);
  if (status != LUA_OK) lua_closethread(worker_, nullptr);  // It leaves the error on top.
  current_inquiry = nullptr;
  if (status != LUA_OK) Fail(lua::ToText(worker_, -1));
  return ToJson(worker_);
}

}  // namespace zmeta::debugger
