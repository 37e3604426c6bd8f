#pragma once

/* Each system has its own source for this. */
const char* tally_system(void);
