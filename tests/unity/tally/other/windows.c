#include <tally.h>
#include <winsock2.h>

const char* tally_system(void) { return htons(1) == 256 ? "Windows" : "unknown"; }
