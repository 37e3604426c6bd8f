/* Runs a module with plans from inside an archive, through nothing but zmeta.h.
 *   archive_host ARCHIVE OFFSET LENGTH SET_ID MODULE_SOURCE [MONO | GAME_ASSEMBLY DATA_FOLDER] */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/api/zmeta.h"

enum { kArchive = 1, kOffset, kLength, kSetId, kSource, kLibrary, kDataFolder };

static zmeta_status Print(void* source, const char* text, size_t size, zmeta_text* reply) {
  (void)source, (void)reply;
  printf("log: %.*s\n", (int)size, text);
  return ZMETA_OK;
}

static zmeta_status LoadModule(void* source, const char* name, size_t size, zmeta_text* reply) {
  (void)size;
  if (strcmp(name, "main") == 0) *reply = (zmeta_text){source, strlen(source)};
  return ZMETA_OK;
}

static int Fail(void) {
  fprintf(stderr, "archive_host: %s\n", zmeta_last_error());
  return EXIT_FAILURE;
}

static zmeta_status StartRuntime(int argc, char** argv) {
  if (argc > kDataFolder) return zmeta_start_il2cpp(argv[kLibrary], argv[kDataFolder]);
  if (argc > kLibrary) return zmeta_start_mono_library(argv[kLibrary], NULL, 0);
  return zmeta_start_mono(NULL, 0);
}

int main(int argc, char** argv) {
  if (StartRuntime(argc, argv) != ZMETA_OK) return Fail();

  const zmeta_options options = {
      .size = sizeof options,
      .pack_source = ZMETA_PACK_DESCRIPTOR,
      .pack_descriptor = open(argv[kArchive], O_RDONLY),
      .pack_offset = strtoull(argv[kOffset], NULL, 10),
      .pack_length = strtoull(argv[kLength], NULL, 10),
      .set_id = argv[kSetId],
      .print = Print,
      .load_module = LoadModule,
      .context = argv[kSource],
  };
  zmeta_state* state = zmeta_open(&options);
  close(options.pack_descriptor);
  if (state == NULL) return Fail();

  const char code[] = "require 'main'";
  if (zmeta_run(state, code, strlen(code), "start") != ZMETA_OK) return Fail();
  return zmeta_close(state) == ZMETA_OK ? EXIT_SUCCESS : Fail();
}
