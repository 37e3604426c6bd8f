// MinGW keeps each thread_local on the heap, and frees it as its thread ends. libstdc++ runs the
// destructors only after that, on freed memory. MinGW's own C runtime runs them in time, so this
// definition takes the place of libstdc++'s.
#ifdef _WIN32

extern "C" int __mingw_cxa_thread_atexit(void (*destructor)(void*), void* object, void* module);

extern "C" int __cxa_thread_atexit(void (*destructor)(void*), void* object, void* module) noexcept {
  return __mingw_cxa_thread_atexit(destructor, object, module);
}

#endif
