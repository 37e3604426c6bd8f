/* The C API of libzmeta, which lets a Lua 5.4 state use C# through binding plans.
 *
 * No function throws, raises a Lua error or ends the process. One that fails returns NULL or
 * ZMETA_FAILED, and zmeta_last_error() says why. Paths and messages are UTF-8.
 *
 * A state belongs to the thread that opened it, which the managed runtime must know. Several states
 * may be open at once, on one thread or on many.
 *
 * The API only ever grows. A struct starts with its own size, so that it can gain members.
 */
#ifndef ZMETA_H
#define ZMETA_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifndef ZMETA_API
#ifdef __GNUC__
#define ZMETA_API __attribute__((visibility("default")))
#else
#define ZMETA_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define ZMETA_API_VERSION 1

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
/* `library` is a Player's GameAssembly. `data_folder` holds Metadata/global-metadata.dat. */
ZMETA_API zmeta_status zmeta_start_il2cpp(const char* library, const char* data_folder);

/* Zero all of it, then set `size` and what you need. */
typedef struct zmeta_options {
  size_t size;
  /* The folder that `zmeta build` wrote. */
  const char* plan_folder;
  /* A state of your own to install zmeta into, or NULL for a new one with the standard libraries.
   */
  struct lua_State* lua;
  /* Nonzero to fill in the times of zmeta_statistics. */
  int measure_times;
} zmeta_options;

/* Attaches to the process's Mono or IL2CPP, and sets the Lua globals `CSharp` and `zlua`. */
ZMETA_API zmeta_state* zmeta_open(const zmeta_options* options);

ZMETA_API struct lua_State* zmeta_lua(const zmeta_state* state);

/* Resumes the coroutines whose `zlua.await` is over; call it once a frame. `waiting`, if not NULL,
 * gets the count of those that still wait. It fails with the errors of any that it resumed. */
ZMETA_API zmeta_status zmeta_tick(zmeta_state* state, size_t* waiting);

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

/* Closes a Lua state that zmeta made, and frees everything. Close one of your own first. Delegates
 * that C# still holds throw ObjectDisposedException from then on. It fails, and does nothing, while
 * a script of the state is running or your own Lua state is open. NULL is accepted. */
ZMETA_API zmeta_status zmeta_close(zmeta_state* state);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
