#include "runtime/host/il2cpp/typed_call.h"

#include <array>
#include <cstring>

namespace zmeta::host::il2cpp {
namespace {

size_t Padded(size_t size) { return (size + kWord - 1) / kWord * kWord; }

}  // namespace

void RunTypedCall(const TypedMethod& method, SavedCall* call) {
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

}  // namespace zmeta::host::il2cpp
