#include "runtime/host/il2cpp/typed_entry.h"

#include <array>
#include <cstddef>
#include <cstring>

#include "runtime/host/il2cpp/typed_entry_assembly.h"

namespace zmeta::host::il2cpp {
namespace {

size_t Padded(size_t size) { return (size + kWord - 1) / kWord * kWord; }

}  // namespace

// The assembly fills this, and afterwards loads the result registers from the start of each array.
struct SavedCall {
  std::byte* At(const Piece& piece) {
    if (piece.area == Area::kStack) return stack + piece.offset;
    return (piece.area == Area::kInteger ? integers : floats) + piece.offset;
  }

  std::byte integers[kIntegerRegisters * kWord];
  std::byte floats[kFloatingRegisters * kWord];
  std::byte* stack;
};

static_assert(offsetof(SavedCall, floats) == 72 && offsetof(SavedCall, stack) == 136,
              "as in typed_entry_assembly.h");

// Entry n finds the MethodInfo in integer register n, and those after the registers on the stack.
extern "C" [[gnu::used]] void zmeta_run_typed_call(SavedCall* call, uint32_t entry) {
  const Piece place = entry < kIntegerRegisters
                          ? Piece{Area::kInteger, entry * kWord, kWord}
                          : Piece{Area::kStack, (entry - kIntegerRegisters) * kWord, kWord};
  const auto& method = *Load<const TypedMethod*>(call->At(place));
  const CallLayout& layout = method.layout;

  // Only a value that is split among registers needs putting together.
  alignas(kWord) std::byte joined[sizeof call->integers + sizeof call->floats];
  std::byte* next = joined;
  auto** arguments = static_cast<void**>(__builtin_alloca(layout.arguments.size() * sizeof(void*)));
  void** argument = arguments;
  for (const Placement& placement : layout.arguments) {
    std::byte* first = call->At(placement.pieces[0]);
    if (placement.pieces.size() == 1) {
      *argument++ = placement.is_indirect ? Load<void*>(first) : first;
      continue;
    }
    *argument++ = next;
    for (const Piece& piece : placement.pieces) {
      CopyValue(next, call->At(piece), piece.size);
      next += piece.size;
    }
    next = joined + Padded(next - joined);
  }

  // A result that goes in registers has at most four words.
  std::array<uint64_t, 4> words{};
  auto* result = reinterpret_cast<std::byte*>(words.data());
  if (layout.result.size > sizeof words) {
    const size_t size = Padded(layout.result.size);
    result = static_cast<std::byte*>(std::memset(__builtin_alloca(size), 0, size));
  }
  method.body(arguments, result);

  if (layout.result.is_indirect) {
    void* space = Load<void*>(call->At(layout.result.pieces[0]));
    std::memcpy(space, result, layout.result.size);
    Store(call->integers, space);  // x86-64 returns it too.
    return;
  }
  for (const Piece& piece : layout.result.pieces) {
    Store(call->At(piece), uint64_t{0});
    CopyValue(call->At(piece), result, piece.size);
    result += piece.size;
  }
  if (layout.extends_sign_of_result) {
    const uint32_t unused = 8 * (kWord - layout.result.size);
    Store(call->integers, static_cast<int64_t>(words[0] << unused) >> unused);
  }
}

#ifdef ZMETA_NATIVE_ABI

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

#else

std::optional<Abi> NativeAbi() { return std::nullopt; }

Code TypedEntryFor(const CallLayout& /*layout*/) { return nullptr; }

#endif

}  // namespace zmeta::host::il2cpp
