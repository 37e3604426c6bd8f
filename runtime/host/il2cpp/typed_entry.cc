#include "runtime/host/il2cpp/typed_entry.h"

#include <array>
#include <cstddef>
#include <utility>

#include "runtime/host/il2cpp/typed_entry_assembly.h"

namespace zmeta::host::il2cpp {

#ifdef ZMETA_NATIVE_ABI

static_assert(offsetof(SavedCall, floats) == 72 && offsetof(SavedCall, stack) == 136,
              "as in typed_entry_assembly.h");

// Entry n finds the MethodInfo in integer register n, and those after the registers on the stack.
extern "C" [[gnu::used]] void zmeta_run_typed_call(SavedCall* call, uint32_t entry) {
  const Piece place = entry < kIntegerRegisters
                          ? Piece{Area::kInteger, entry * kWord, kWord}
                          : Piece{Area::kStack, (entry - kIntegerRegisters) * kWord, kWord};
  RunTypedCall(*Load<const TypedMethod*>(call->At(place)), call);
}

asm(ZMETA_TYPED_ENTRY_ASSEMBLY);
extern "C" [[gnu::visibility("hidden")]] void zmeta_typed_entries();

std::optional<Abi> NativeAbi() { return Abi::ZMETA_NATIVE_ABI; }

Code TypedEntryFor(const CallLayout& layout) {
  const Piece& place = layout.arguments.back().pieces[0];
  const uintptr_t entry =
      place.offset / kWord + (place.area == Area::kStack ? kIntegerRegisters : 0);
  if (entry >= ZMETA_ENTRY_COUNT) return nullptr;
  return reinterpret_cast<Code>(reinterpret_cast<uintptr_t>(zmeta_typed_entries) +
                                entry * ZMETA_ENTRY_SIZE);
}

#elif defined(__arm__) && !defined(__ARM_PCS_VFP)

namespace {

// As a parameter, this lies over the four registers and the caller's stack, so no assembly is
// needed. It is not copied, and only the words that the caller has passed are read.
struct AllArguments {
  std::array<const TypedMethod*, 256> words;
};

[[gnu::noinline]] uint64_t RunFrom(AllArguments& arguments, size_t word) {
  SavedCall call;
  call.stack = reinterpret_cast<std::byte*>(&arguments);
  RunTypedCall(*arguments.words[word], &call);
  return Load<uint64_t>(call.integers);
}

// Any result fits the two registers of this one.
template <size_t kWordOfMethod>
uint64_t EnterWith(AllArguments arguments) {
  return RunFrom(arguments, kWordOfMethod);
}

template <size_t... kWords>
Code EntryAmong(std::index_sequence<kWords...> /*all*/, size_t word) {
  static constexpr std::array kEntries{EnterWith<kWords>...};
  return word < kEntries.size() ? reinterpret_cast<Code>(kEntries[word]) : nullptr;
}

}  // namespace

std::optional<Abi> NativeAbi() { return Abi::kArm32; }

Code TypedEntryFor(const CallLayout& layout) {
  return EntryAmong(std::make_index_sequence<sizeof(AllArguments) / sizeof(void*)>(),
                    layout.arguments.back().pieces[0].offset / sizeof(void*));
}

#elif !defined(__EMSCRIPTEN__)  // That has wasm_entry.cc.

std::optional<Abi> NativeAbi() { return std::nullopt; }

Code TypedEntryFor(const CallLayout& /*layout*/) { return nullptr; }

#endif

}  // namespace zmeta::host::il2cpp
