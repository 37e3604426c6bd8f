// For formats made of offsets, in which a byte that is added or removed spoils all that follows.
#include <cstddef>
#include <cstdint>
#include <random>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned int seed) {
  constexpr size_t kWindow = 32;
  std::minstd_rand random(seed);
  if (size < kWindow || random() % 16 == 0) return LLVMFuzzerMutate(data, size, max_size);

  // Several changes at once, since most single ones alter nothing but a name.
  for (size_t changes = 1 + random() % 4; changes > 0; --changes) {
    uint8_t* window = data + random() % (size - kWindow + 1);
    if (random() % 2 == 0) {
      LLVMFuzzerMutate(window, kWindow, kWindow);
    } else {
      // Indices and kinds are small, and another small one is likely to pass its range check.
      uint8_t* number = data + (window - data) / 2 * 2;
      *number = random() % 2 == 0 ? random() % 32 : *number + random() % 5 - 2;
    }
  }
  return size;
}
