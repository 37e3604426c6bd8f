#include <tally.h>

const char* tally_system(void) { return "POSIX"; }
