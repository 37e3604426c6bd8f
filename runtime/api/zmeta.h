/* The C API of libzmeta, which lets a Lua 5.4 state use C# through binding plans.
 *
 * No function throws, raises a Lua error or ends the process. One that fails returns NULL or
 * ZMETA_FAILED, and zmeta_last_error() says why. Paths and messages are UTF-8.
 *
 * A state belongs to the thread that opened it, which the managed runtime must know. Several states
 * may be open at once, on one thread or on many. On Mono a state also belongs to the domain that
 * opened it: use it there, and close it before that domain is unloaded.
 *
 * The API only ever grows. A struct starts with its own size, so that it can gain members.
 */
#ifndef ZMETA_H
#define ZMETA_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifndef ZMETA_API
#if defined(_WIN32) && defined(ZMETA_EXPORTS)
#define ZMETA_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ZMETA_API __attribute__((visibility("default")))
#else
#define ZMETA_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define ZMETA_API_VERSION 5

struct lua_State;
typedef struct zmeta_state zmeta_state;

typedef enum zmeta_status { ZMETA_OK = 0, ZMETA_FAILED = 1 } zmeta_status;

/* The ZMETA_API_VERSION that the library was built with. */
ZMETA_API int zmeta_api_version(void);

/* Why this thread's last failed call failed. Good until its next one. */
ZMETA_API const char* zmeta_last_error(void);

/* A program with no managed runtime starts one, once, before it opens a state. A game never does.
 *
 * The installed Mono looks for assemblies in the given folders, then in its class library. It
 * suspends threads preemptively unless MONO_THREADS_SUSPEND is "hybrid". */
ZMETA_API zmeta_status zmeta_start_mono(const char* const* assembly_folders, size_t folder_count);
/* The same for the Mono in `library`, such as Unity's libmonobdwgc-2.0.so; from version 3 on. Its
 * class library is the first of the folders that holds an mscorlib.dll, or else that of the Player
 * or the installation in which the library lies. As in the Unity Editor, the calling thread is left
 * in a child domain. */
ZMETA_API zmeta_status zmeta_start_mono_library(const char* library,
                                                const char* const* assembly_folders,
                                                size_t folder_count);
/* `library` is a Player's GameAssembly. `data_folder` holds Metadata/global-metadata.dat.
 * IL2CPP's static destructors can crash or hang, so with glibc `exit` skips them, and with them all
 * exit handlers that were registered before this call. It still flushes C's streams. */
ZMETA_API zmeta_status zmeta_start_il2cpp(const char* library, const char* data_folder);

/* Where the file of `zmeta build --pack` is read from. */
typedef enum zmeta_pack_source {
  ZMETA_NO_PACK = 0,
  ZMETA_PACK_PATH = 1,
  ZMETA_PACK_DESCRIPTOR = 2,
  ZMETA_PACK_MEMORY = 3
} zmeta_pack_source;

typedef struct zmeta_text {
  const char* bytes;
  size_t size;
} zmeta_text;

/* `text` has `size` bytes and then a NUL. `*reply` starts as zeros, and what it points to is copied
 * as soon as the callback returns. On ZMETA_FAILED the reply is the message of a Lua error.
 * A callback may use the state, but must neither throw nor raise. */
typedef zmeta_status (*zmeta_callback)(void* context, const char* text, size_t size,
                                       zmeta_text* reply);

typedef enum zmeta_dialect {
  ZMETA_DIALECT_ZLUA = 0, /* The globals `CSharp` and `zlua`. */
  ZMETA_DIALECT_XLUA = 1  /* `CS`, `typeof`, `cast`, `xlua` and `uint64`. */
} zmeta_dialect;

/* Zero all of it, then set `size` and what you need. */
typedef struct zmeta_options {
  size_t size;
  /* The folder that `zmeta build` wrote. Give either this or a pack. */
  const char* plan_folder;
  /* A state of your own to install zmeta into, or NULL for a new one with the standard libraries.
   * Make yours with libzmeta's lua_newstate or luaL_newstate: that of any other Lua is refused. */
  struct lua_State* lua;
  /* Nonzero to fill in the times of zmeta_statistics. */
  int measure_times;

  /* The rest is from version 2 on. */

  /* The pack's place in its file or memory. It must start at a multiple of 4, unless it is copied.
   * For a file, a length of 0 means up to the end. */
  uint64_t pack_offset;
  uint64_t pack_length;
  const char* pack_path;
  /* It must stay as it is until zmeta_close, unless it is copied. */
  const void* pack_memory;
  zmeta_pack_source pack_source;
  /* It stays yours, to close at any time after zmeta_open. */
  int pack_descriptor;
  /* If not NULL, plans with any other set id are refused. */
  const char* set_id;
  /* If not NULL, gets each line of Lua's `print`, without its line break. */
  zmeta_callback print;
  /* If not NULL, `require` asks it after package.preload. It gets a module's name, and replies with
   * source or bytecode, or not at all if it has no such module. */
  zmeta_callback load_module;
  /* For both callbacks. */
  void* context;
  /* Nonzero to read plans into memory and keep no file mapped, so that they can be rebuilt. */
  int copy_plans;
  /* What scripts see. */
  zmeta_dialect dialect;
  /* If not NULL, each type and member that scripts use is added to this file, for `zmeta link-xml`.
   */
  const char* usage_file;

  /* The rest is from version 5 on. An older library ignores it, so check zmeta_api_version. */

  /* Nonzero for a state whose scripts are not trusted: see docs/sandbox.md. `lua` must be NULL. */
  int sandbox;
  /* Patterns of what they may use, and of what they may not even so, each on a line. Or NULL. */
  const char* sandbox_allow;
  const char* sandbox_deny;
  /* The most bytes that Lua may hold, and the most instructions and milliseconds in one call from
   * the host. Zero means 32 MiB, 10 million and 5,000. */
  uint64_t memory_limit;
  uint64_t instruction_limit;
  uint64_t time_limit;
} zmeta_options;

/* Attaches to the process's Mono or IL2CPP, and sets the dialect's globals. */
ZMETA_API zmeta_state* zmeta_open(const zmeta_options* options);

ZMETA_API struct lua_State* zmeta_lua(const zmeta_state* state);

/* Runs source or bytecode, which messages call `name`. The error includes a traceback. */
ZMETA_API zmeta_status zmeta_run(zmeta_state* state, const char* code, size_t size,
                                 const char* name);

/* Gives a sandbox the instructions and the time of a new call; from version 5 on. Each function
 * here does so itself, so it is for you to call before a lua_pcall of your own. It does nothing in
 * any other state, or under a running script. */
ZMETA_API void zmeta_begin_call(struct lua_State* L);

/* Lets `require(name)` call a C library's luaopen_ function. It fails in a sandbox. */
ZMETA_API zmeta_status zmeta_add_module(zmeta_state* state, const char* name,
                                        int (*open)(struct lua_State*));

/* Call it once a frame. It does a little of the work that keeps memory flat, and resumes the
 * coroutines whose `await` is over. `waiting`, if not NULL, gets the count of those that still
 * wait. It fails with the errors of any that it resumed. */
ZMETA_API zmeta_status zmeta_tick(zmeta_state* state, size_t* waiting);

/* Frees the cycles that pass through both heaps now, with a full collection of each; from version 4
 * on. zmeta_tick does so by itself when they have grown. */
ZMETA_API zmeta_status zmeta_collect_cycles(zmeta_state* state);

/* Lets a Debug Adapter Protocol client attach at 127.0.0.1; from version 5 on. It fails in a
 * release build of the library. `*port` may be 0 for any free one, and gets the port. The call
 * waits up to `wait_seconds`, which may be infinite, for a client to set its breakpoints.
 *
 * There is one debugger for the process. It sees `state`, which may be NULL, at once, any other
 * open state from its next zmeta_tick, and each state that is opened later. */
ZMETA_API zmeta_status zmeta_start_debugger(zmeta_state* state, int* port, double wait_seconds);
/* Ends the client's session, and closes the port. Any thread may call it. */
ZMETA_API void zmeta_stop_debugger(void);

/* Starts to profile the state; from version 5 on. It fails in a release build of the library, and
 * if `file`, which may be NULL, cannot be written. Closing the state writes the file too. */
ZMETA_API zmeta_status zmeta_start_profiler(zmeta_state* state, const char* file);
/* Writes the file, for speedscope. Unless `report` is NULL it gets the top rows as text, which is
 * good until the profiler next stops or the state is closed. */
ZMETA_API zmeta_status zmeta_stop_profiler(zmeta_state* state, const char** report);

/* Runs a loaded module's source again, and gives its functions the new code while its state stays;
 * from version 5 on. A module that fails is left as it was. docs/reload.md has the rules. */
ZMETA_API zmeta_status zmeta_reload(zmeta_state* state, const char* module);

/* What first uses have cost so far. Warm calls count nothing. */
typedef struct zmeta_statistics {
  size_t size;
  uint64_t plans_mapped;
  uint64_t bytes_mapped;
  uint64_t types_bound;
  uint64_t members_wired;
  /* Each includes what the managed runtime did for it: loading assemblies, classes, compiling. */
  uint64_t mapping_nanoseconds;
  uint64_t binding_nanoseconds;
  uint64_t wiring_nanoseconds;
} zmeta_statistics;

/* Fills in as much as `statistics->size` has room for. */
ZMETA_API void zmeta_get_statistics(const zmeta_state* state, zmeta_statistics* statistics);

/* Two lua_CFunctions, which may raise. The first is a message handler for lua_pcall: it adds a
 * traceback, and "did you mean" where a misspelt member gave nil. The second returns a sequence of
 * the assemblies, types or members that its argument has, for completion. With a true second
 * argument, a type or an object gives only its methods. */
ZMETA_API int zmeta_explain_error(struct lua_State* L);
ZMETA_API int zmeta_list_names(struct lua_State* L);

/* Nonzero while a script of the state is under the caller, and so zmeta_close would fail. */
ZMETA_API int zmeta_is_running(const zmeta_state* state);

/* Makes the state's delegates throw ObjectDisposedException from now on. It is the part of closing
 * that need not wait for a script to return. */
ZMETA_API void zmeta_revoke_delegates(zmeta_state* state);

/* These eight are only for the ZLua.dll of the same release, and may change with any release. */
ZMETA_API zmeta_status zmeta_hold_globals(zmeta_state* state, uint64_t* id);
ZMETA_API zmeta_status zmeta_begin_stay(zmeta_state* state, int claim);
ZMETA_API void zmeta_end_stay(zmeta_state* state);
ZMETA_API int zmeta_request(uint64_t id, int verb, int64_t* number, void** operands);
ZMETA_API const void* zmeta_request_failure(int* length);
ZMETA_API uintptr_t zmeta_take_exception(void);
ZMETA_API void zmeta_leave_exception(uintptr_t root);
ZMETA_API int zmeta_to_utf8(const void* utf16, int length, char* bytes);

/* Closes a Lua state that zmeta made, and frees everything. Close one of your own first. Delegates
 * that C# still holds throw ObjectDisposedException from then on. It fails, and does nothing, while
 * a script of the state is running or your own Lua state is open. NULL is accepted. Once the
 * state's thread has ended, any thread that the managed runtime knows may close it. */
ZMETA_API zmeta_status zmeta_close(zmeta_state* state);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
