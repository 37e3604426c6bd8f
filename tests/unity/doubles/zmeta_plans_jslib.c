// A test double for zmeta_plans.jslib. It "downloads" the file that DOUBLE_DOWNLOAD names, which is
// the text of a failure if DOUBLE_DOWNLOAD_FAILS is set.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int zmeta_download_size(void) {
  struct stat status;
  if (stat(getenv("DOUBLE_DOWNLOAD"), &status) != 0) abort();
  return (int)status.st_size;
}

int zmeta_download_take(char* destination) {
  FILE* file = fopen(getenv("DOUBLE_DOWNLOAD"), "rb");
  if (file == NULL || fread(destination, zmeta_download_size(), 1, file) != 1) abort();
  fclose(file);
  return getenv("DOUBLE_DOWNLOAD_FAILS") == NULL;
}
