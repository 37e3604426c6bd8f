#include "runtime/api/zmeta.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "platform/error.h"
#include "platform/text.h"
#include "runtime/api/script_services.h"
#include "runtime/host/il2cpp/il2cpp_host.h"
#include "runtime/host/mono/mono_host.h"
#include "runtime/lua/runtime.h"
#include "runtime/lua/state/debugger_tool.h"

namespace zmeta {
namespace {

thread_local std::string last_error;

// With WebAssembly's exceptions, Clang compiles a trap in place of the initialization of a
// thread_local that a `catch` block names. So such a block calls this.
void SaveLastError(const char* message) {
  FreeIfLarge(last_error);
  last_error = message;
}

template <typename Body>
zmeta_status Try(Body body) noexcept {
  try {
    body();
    return ZMETA_OK;
  } catch (const std::exception& error) {
    SaveLastError(error.what());
    return ZMETA_FAILED;
  }
}

template <typename T>
T& Require(T* pointer, const char* name) {
  if (pointer == nullptr) Fail(name, " is NULL");
  return *pointer;
}

// A caller built against an older header knows fewer members; the rest stay zero.
zmeta_options Complete(const zmeta_options& given) {
  zmeta_options options{};
  std::memcpy(&options, &given, std::min(given.size, sizeof options));
  return options;
}

std::unique_ptr<PlanSource> OpenPack(const zmeta_options& options) {
  const FileRange range{options.pack_offset,
                        options.pack_length != 0 ? options.pack_length : FileRange::kToTheEnd};
  const auto open = [&](std::string name, HeldBytes bytes) {
    if (range.offset != 0) name += Concat("@", range.offset);
    if (options.copy_plans != 0) bytes.MakeOwnCopy();
    return PlanSource::OfPack(std::move(name), std::move(bytes));
  };
  switch (options.pack_source) {
    case ZMETA_PACK_PATH: {
      const char* path = &Require(options.pack_path, "zmeta_options.pack_path");
      return open(path, HeldBytes(std::make_unique<MappedFile>(path, range)));
    }
    case ZMETA_PACK_DESCRIPTOR:
      return open(Concat("descriptor ", options.pack_descriptor),
                  HeldBytes(std::make_unique<MappedFile>(options.pack_descriptor, range)));
    case ZMETA_PACK_MEMORY: {
      const uint8_t* start =
          &Require(static_cast<const uint8_t*>(options.pack_memory), "zmeta_options.pack_memory");
      return open("the pack in memory",
                  HeldBytes({start + range.offset, static_cast<size_t>(options.pack_length)}));
    }
    default:
      Fail("zmeta_options.pack_source is unknown");
  }
}

std::unique_ptr<PlanSource> OpenPlans(const zmeta_options& options) {
  if ((options.plan_folder != nullptr) == (options.pack_source != ZMETA_NO_PACK)) {
    Fail("zmeta_options needs either a plan_folder or a pack_source");
  }
  if (options.plan_folder != nullptr) {
    return PlanSource::OfFolder(options.plan_folder, options.copy_plans != 0);
  }
  try {
    return OpenPack(options);
  } catch (const std::system_error& error) {
    Fail("the pack cannot be read: ", error.what(),
         error.code() == std::errc::result_out_of_range ? " (it would end after the file)" : "");
  }
}

DialectName DialectOf(const zmeta_options& options) {
  const auto dialect = host::Load<int>(&options.dialect);  // C lets it hold any number.
  if (dialect == ZMETA_DIALECT_XLUA) return DialectName::kXLua;
  if (dialect != ZMETA_DIALECT_ZLUA) Fail("there is no zmeta_dialect ", dialect);
  return DialectName::kZLua;
}

// A host that sets a limit and forgets the switch must not get a state with no limits.
std::optional<lua::SandboxSettings> SandboxOf(const zmeta_options& options) {
  if (options.sandbox == 0) {
    if (options.sandbox_allow != nullptr || options.sandbox_deny != nullptr ||
        (options.memory_limit | options.instruction_limit | options.time_limit) != 0) {
      Fail("patterns and limits need zmeta_options.sandbox");
    }
    return std::nullopt;
  }
  if (options.lua != nullptr) Fail("a sandbox cannot be made of a Lua state of your own");
  const auto or_default = [](uint64_t given, uint64_t usual) { return given != 0 ? given : usual; };
  return lua::SandboxSettings{
      options.sandbox_allow ? options.sandbox_allow : "",
      options.sandbox_deny ? options.sandbox_deny : "",
      {or_default(options.memory_limit, 32 << 20),
       or_default(options.instruction_limit, 10'000'000), or_default(options.time_limit, 5000)}};
}

void RefuseSecondRuntime() {
  const Library process = Library::OfProcess();
  if (host::HasMono(process) || host::HasIl2Cpp(process)) {
    Fail("this process already has a managed runtime");
  }
}

std::unique_ptr<host::Host> AttachToHost() {
  const Library process = Library::OfProcess();
#ifdef ZMETA_IL2CPP_STATIC
  return host::NewIl2CppHost(process);  // So the linker drops the host of Mono.
#else
  if (host::HasIl2Cpp(process)) return host::NewIl2CppHost(process);
  if (host::HasMono(process)) return host::NewMonoHost(process);
  // Unity loads its runtime privately.
  if (const auto game = Library::ThatExports("il2cpp_init")) return host::NewIl2CppHost(*game);
  if (const auto mono = Library::ThatExports("mono_jit_init_version")) {
    return host::NewMonoHost(*mono);
  }
  Fail("this process runs neither Mono nor IL2CPP. See zmeta_start_mono");
#endif
}

}  // namespace
}  // namespace zmeta

// Each member outlives those after it.
struct zmeta_state {
  explicit zmeta_state(const zmeta_options& options)
      : statistics(options.measure_times != 0),
        host(zmeta::AttachToHost()),
        plans(zmeta::OpenPlans(options), statistics),
        binder(plans, *host, statistics),
        runtime(binder, zmeta::DialectOf(options)),
        print{options.print, options.context},
        loader{options.load_module, options.context},
        own_lua(options.lua ? nullptr : std::make_unique<zmeta::lua::OwnLuaState>()),
        lua(options.lua ? options.lua : own_lua->get()) {
    if (options.set_id != nullptr) plans.RequireSetId(options.set_id);
    if (options.usage_file != nullptr) binder.RecordUsage(options.usage_file);
  }

  void Install() {
    runtime.Install(lua);
    if (print.callback != nullptr) zmeta::RoutePrint(runtime, print);
    if (loader.callback != nullptr) zmeta::AddModuleLoader(runtime, loader);
  }

  void CheckThread() const {
    if (runtime.ownership().owner() != zmeta::lua::Owner::kThisThread)
      zmeta::Fail("the state belongs to another thread");
  }

  void AdoptIfAbandoned() const {
    zmeta::lua::Ownership& ownership = runtime.ownership();
    if (ownership.owner() != zmeta::lua::Owner::kEndedThread) return;
    zmeta::AttachToHost();  // It throws unless the managed runtime knows this thread.
    ownership.BeginStay(zmeta::lua::Claim::kAbandoned);
    ownership.EndStay();
  }

  zmeta::lua::Runtime& RequireRuntime() {
    CheckThread();
    return runtime;
  }

  zmeta::Statistics statistics;
  std::unique_ptr<zmeta::host::Host> host;
  zmeta::PlanSet plans;
  zmeta::Binder binder;
  zmeta::lua::Runtime runtime;
  zmeta::Service print;
  zmeta::Service loader;
  std::unique_ptr<zmeta::lua::OwnLuaState> own_lua;
  lua_State* lua;
};

namespace {

// Those that ran out of memory halfway into a caller's Lua state, whose finalizers still use them.
thread_local std::vector<zmeta_state*> half_installed;

void FreeHalfInstalled() {
  std::erase_if(half_installed, [](zmeta_state* state) {
    if (state->runtime.is_lua_open()) return false;
    delete state;
    return true;
  });
}

}  // namespace

using zmeta::Require;
using zmeta::Try;

int zmeta_api_version() { return ZMETA_API_VERSION; }

const char* zmeta_last_error() { return zmeta::last_error.c_str(); }

zmeta_status zmeta_start_mono(const char* const* assembly_folders, size_t folder_count) {
  return Try([&] {
    zmeta::RefuseSecondRuntime();
    zmeta::host::StartMono({assembly_folders, assembly_folders + folder_count});
  });
}

zmeta_status zmeta_start_mono_library(const char* library, const char* const* assembly_folders,
                                      size_t folder_count) {
  return Try([&] {
    zmeta::RefuseSecondRuntime();
    zmeta::host::StartMono(&Require(library, "library"),
                           {assembly_folders, assembly_folders + folder_count});
  });
}

zmeta_status zmeta_start_il2cpp(const char* library, const char* data_folder) {
  return Try([&] {
    zmeta::RefuseSecondRuntime();
    zmeta::host::StartIl2Cpp(zmeta::Library::Load(&Require(library, "library")),
                             &Require(data_folder, "data_folder"));
  });
}

zmeta_state* zmeta_open(const zmeta_options* options) {
  std::unique_ptr<zmeta_state> state;
  const zmeta_status status = Try([&] {
    const zmeta_options complete = zmeta::Complete(Require(options, "options"));
    const auto sandbox = zmeta::SandboxOf(complete);
    state = std::make_unique<zmeta_state>(complete);
    state->Install();
    if (sandbox) state->runtime.Confine(*sandbox);
  });
  if (status == ZMETA_OK) return state.release();
  if (state != nullptr && state->own_lua == nullptr && state->runtime.is_lua_open()) {
    Try([&] { half_installed.push_back(state.release()); });
  }
  return nullptr;
}

lua_State* zmeta_lua(const zmeta_state* state) { return state->lua; }

zmeta_status zmeta_run(zmeta_state* state, const char* code, size_t size, const char* name) {
  return Try([&] {
    zmeta::RunChunk(Require(state, "state").RequireRuntime(),
                    {size == 0 ? "" : &Require(code, "code"), size}, name ? name : "chunk");
  });
}

void zmeta_begin_call(lua_State* L) {
  const zmeta::lua::Environment* environment = zmeta::lua::Environment::Find(L);
  if (environment != nullptr && environment->limits != nullptr) environment->limits->BeginCall(L);
}

zmeta_status zmeta_add_module(zmeta_state* state, const char* name, int (*open)(lua_State*)) {
  return Try([&] {
    zmeta::AddNativeModule(Require(state, "state").RequireRuntime(), &Require(name, "name"),
                           Require(open, "open"));
  });
}

zmeta_status zmeta_tick(zmeta_state* state, size_t* waiting) {
  size_t unwanted = 0;
  return Try([&] {
    Require(state, "state").CheckThread();
    zmeta::FreeIfLarge(zmeta::host::CallbackFailure());
    state->runtime.Tick(waiting ? *waiting : unwanted);
  });
}

zmeta_status zmeta_collect_cycles(zmeta_state* state) {
  return Try([&] { Require(state, "state").RequireRuntime().CollectCycles(); });
}

zmeta_status zmeta_start_debugger(zmeta_state* state, int* port, double wait_seconds) {
  return Try([&] {
    if (state != nullptr) state->CheckThread();
    *port = zmeta::lua::RequireDebugger().start(Require(port, "port"), wait_seconds);
    if (state != nullptr) state->runtime.ShowToDebugger();
  });
}

void zmeta_stop_debugger() {
  if (zmeta::lua::debugger_tool != nullptr) Try(zmeta::lua::debugger_tool->stop);
}

zmeta_status zmeta_start_profiler(zmeta_state* state, const char* file) {
  return Try([&] { Require(state, "state").RequireRuntime().StartProfiler(file); });
}

zmeta_status zmeta_stop_profiler(zmeta_state* state, const char** report) {
  return Try([&] {
    const char* text = Require(state, "state").RequireRuntime().StopProfiler();
    if (report != nullptr) *report = text;
  });
}

zmeta_status zmeta_reload(zmeta_state* state, const char* module) {
  return Try([&] { Require(state, "state").RequireRuntime().Reload(&Require(module, "module")); });
}

void zmeta_get_statistics(const zmeta_state* state, zmeta_statistics* statistics) {
  const zmeta::Statistics& own = state->statistics;
  const auto time_in = [&](zmeta::Phase phase) {
    return static_cast<uint64_t>(own.TimeIn(phase).count());
  };
  const zmeta_statistics all{statistics->size,
                             own.plans_mapped,
                             own.bytes_mapped,
                             state->binder.type_count(),
                             own.members_wired,
                             time_in(zmeta::Phase::kMapping),
                             time_in(zmeta::Phase::kBinding),
                             time_in(zmeta::Phase::kWiring)};
  std::memcpy(statistics, &all, std::min(all.size, sizeof all));
}

int zmeta_explain_error(lua_State* L) { return zmeta::lua::ExplainError(L); }

int zmeta_list_names(lua_State* L) { return zmeta::lua::ListNames(L); }

int zmeta_is_running(const zmeta_state* state) {
  return state != nullptr && state->runtime.is_running() ? 1 : 0;
}

void zmeta_revoke_delegates(zmeta_state* state) {
  if (state != nullptr) state->runtime.RevokeDelegates();
}

zmeta_status zmeta_hold_globals(zmeta_state* state, uint64_t* id) {
  return Try([&] { Require(id, "id") = Require(state, "state").RequireRuntime().HoldGlobals(); });
}

zmeta_status zmeta_begin_stay(zmeta_state* state, int claim) {
  return Try([&] { state->runtime.ownership().BeginStay(static_cast<zmeta::lua::Claim>(claim)); });
}

void zmeta_end_stay(zmeta_state* state) { state->runtime.ownership().EndStay(); }

int zmeta_request(uint64_t id, int verb, int64_t* number, void** operands) {
  return static_cast<int>(zmeta::lua::ServeRequest(id, verb, *number, operands));
}

const void* zmeta_request_failure(int* length) {
  *length = static_cast<int>(zmeta::host::CallbackFailure().size());
  return zmeta::host::CallbackFailure().data();
}

uintptr_t zmeta_take_exception() { return zmeta::host::TakeExceptionInTransit(); }

void zmeta_leave_exception(uintptr_t root) { zmeta::host::exception_in_transit = root; }

// Returns the size, or -1 if there is no memory. `bytes` may be NULL.
int zmeta_to_utf8(const void* utf16, int length, char* bytes) {
  int size = -1;
  Try([&] {
    std::string buffer;
    const std::string_view text =
        zmeta::ToUtf8({static_cast<const char16_t*>(utf16), static_cast<size_t>(length)}, buffer);
    if (bytes != nullptr) text.copy(bytes, text.size());
    if (text.size() < INT_MAX) size = static_cast<int>(text.size());
  });
  return size;
}

zmeta_status zmeta_close(zmeta_state* state) {
  return Try([&] {
    if (state == nullptr) return;
    state->AdoptIfAbandoned();
    state->CheckThread();
    if (state->runtime.is_lua_open()) {
      if (state->own_lua == nullptr) zmeta::Fail("call lua_close on your Lua state first");
      if (zmeta_is_running(state) != 0) zmeta::Fail("a script is still running");
    }
    delete state;
    FreeHalfInstalled();
  });
}
