#pragma once

// On iOS and the web, the game and zmeta are one program. Other such systems define this
// themselves.
#if defined(__EMSCRIPTEN__) || defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
#define ZMETA_IL2CPP_STATIC 1
#endif
