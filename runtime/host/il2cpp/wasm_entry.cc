// The typed entries of WebAssembly, where a call traps unless the function has exactly the caller's
// signature, so that no one function can serve all.
//
// Most signatures take only 32-bit integers, since that is also how a struct's address travels.
// Those have compiled entries. For any other, a module of one function is assembled and compiled
// when it is first needed.
#include "platform/error.h"
#include "runtime/host/il2cpp/typed_entry.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include <array>
#include <cstring>
#include <map>
#include <string>
#include <utility>

// Puts the module's function at a place in the program's table. The other three are addresses.
// clang-format off
EM_JS(int, zmeta_install_entry,
      (const char* bytes, size_t size, uintptr_t store, uintptr_t run, uintptr_t place), {
  try {
    var compiled = new WebAssembly.Module(HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size));
    var imports = {"z": {"s": getWasmTableEntry(store), "r": getWasmTableEntry(run)}};
    setWasmTableEntry(place, new WebAssembly.Instance(compiled, imports).exports["e"]);
    return 1;
  } catch (refusal) {
    console.error(refusal);
    return 0;
  }
})
// clang-format on
#ifdef EM_JS_DEPS
EM_JS_DEPS(zmeta_entries, "$getWasmTableEntry,$setWasmTableEntry")
#endif

namespace zmeta::host::il2cpp {
namespace wasm {
namespace {

// Each of `values` is a parameter's bits. Returns those of the result.
uint64_t Run(const TypedMethod& method, uint64_t* values) {
  SavedCall call;
  call.stack = reinterpret_cast<std::byte*>(values);
  Store(call.integers, uint64_t{0});
  RunTypedCall(method, &call);
  return Load<uint64_t>(call.integers);
}

// A type is written as in a module, so a list of them is a string.
constexpr char kI32 = 0x7F;
constexpr char kI64 = 0x7E;
constexpr char kF32 = 0x7D;
constexpr char kF64 = 0x7C;

struct Signature {
  std::string parameters;
  std::string results;
};

char TypeOf(const Placement& value) {
  const bool is_wide = value.pieces[0].size == sizeof(uint64_t);
  if (value.is_floating) return is_wide ? kF64 : kF32;
  return is_wide ? kI64 : kI32;
}

Signature SignatureOf(const CallLayout& layout) {
  Signature signature;
  if (layout.result.size != 0) {
    (layout.result.is_indirect ? signature.parameters : signature.results) += TypeOf(layout.result);
  }
  for (const Placement& argument : layout.arguments) signature.parameters += TypeOf(argument);
  return signature;
}

// The compiled entries.

constexpr size_t kMostWords = 8;  // Before the MethodInfo.

template <typename Result, typename... Words>
Result EnterWithWords(Words... words, const TypedMethod* method) {
  std::array<uint64_t, sizeof...(Words) + 1> values{words..., reinterpret_cast<uintptr_t>(method)};
  [[maybe_unused]] const uint64_t result = Run(*method, values.data());
  if constexpr (!std::is_void_v<Result>) return Load<Result>(&result);
}

template <typename Result, typename... Words>
Code EntryWithWords(size_t count) {
  if (count == sizeof...(Words)) {
    Result (*entry)(Words..., const TypedMethod*) = EnterWithWords<Result, Words...>;
    return reinterpret_cast<Code>(entry);
  }
  if constexpr (sizeof...(Words) < kMostWords) {
    return EntryWithWords<Result, Words..., uint32_t>(count);
  }
  return nullptr;
}

Code FindCompiledEntry(const Signature& signature) {
  if (signature.parameters.find_first_not_of(kI32) != std::string::npos) return nullptr;
  const size_t count = signature.parameters.size() - 1;
  if (signature.results.empty()) return EntryWithWords<void>(count);
  if (signature.results[0] == kI32) return EntryWithWords<uint32_t>(count);
  return signature.results[0] == kF32 ? EntryWithWords<float>(count) : nullptr;
}

// The assembled entries. One calls StoreValue with each parameter, and then RunStored. So it needs
// no access to the program's memory, whose type it would have to match.

// The result's address, the target, C#'s most parameters in IL2CPP, and the MethodInfo.
constexpr size_t kMostValues = 2 + UINT8_MAX + 1;
thread_local std::array<uint64_t, kMostValues> stored_values;

void StoreValue(uint64_t bits, uint32_t position) { stored_values[position] = bits; }

// The values are copied, since the body may call another entry.
uint64_t RunStored(uint32_t count) {
  auto* values = static_cast<uint64_t*>(__builtin_alloca(count * sizeof(uint64_t)));
  std::memcpy(values, stored_values.data(), count * sizeof(uint64_t));
  return Run(*Load<const TypedMethod*>(values + count - 1), values);
}

// Any number that we write fits two bytes of LEB128, which then read the same signed or unsigned.
std::string Number(size_t value) {
  return {static_cast<char>(0x80 | (value & 0x7F)), static_cast<char>(value >> 7)};
}
std::string Sized(const std::string& bytes) { return Number(bytes.size()) + bytes; }

std::string FunctionType(const Signature& signature) {
  return '\x60' + Sized(signature.parameters) + Sized(signature.results);
}

// The instructions that turn a value into an i64 with the same bits, and back.
const char* Widening(char type) {
  if (type == kI32) return "\xAD";      // i64.extend_i32_u
  if (type == kF32) return "\xBC\xAD";  // i32.reinterpret_f32, and the same
  return type == kF64 ? "\xBD" : "";    // i64.reinterpret_f64
}
const char* Narrowing(char type) {
  if (type == kI32) return "\xA7";      // i32.wrap_i64
  if (type == kF32) return "\xA7\xBE";  // The same, and f32.reinterpret_i32
  return type == kF64 ? "\xBF" : "";    // f64.reinterpret_i64
}

std::string AssembleModule(const Signature& signature) {
  constexpr char kTypeSection = 1, kImportSection = 2, kFunctionSection = 3, kExportSection = 7,
                 kCodeSection = 10;
  constexpr char kFunction = 0, kEnd = 0x0B, kCall = 0x10, kDrop = 0x1A, kLocalGet = 0x20,
                 kI32Const = 0x41;
  // Each function's index is also that of its type.
  const std::string store = Number(0), run = Number(1), entry = Number(2);

  std::string body = Number(0);  // It has no variables.
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    body += kLocalGet + Number(i) + Widening(signature.parameters[i]);
    body += kI32Const + Number(i) + kCall + store;
  }
  body += kI32Const + Number(signature.parameters.size()) + kCall + run;
  body += signature.results.empty() ? std::string{kDrop} : Narrowing(signature.results[0]);

  std::string bytes("\0asm\1\0\0\0", 8);
  bytes += kTypeSection + Sized(Number(3) + FunctionType({{kI64, kI32}, {}}) +
                                FunctionType({{kI32}, {kI64}}) + FunctionType(signature));
  bytes += kImportSection + Sized(Number(2) + Sized("z") + Sized("s") + kFunction + store +
                                  Sized("z") + Sized("r") + kFunction + run);
  bytes += kFunctionSection + Sized(Number(1) + entry);
  bytes += kExportSection + Sized(Number(1) + Sized("e") + kFunction + entry);
  return bytes + kCodeSection + Sized(Number(1) + Sized(body + kEnd));
}

// A function's address is its place in the program's table, which Unity does not let grow. These
// functions hold places for the assembled entries.
constexpr size_t kMostAssembled = 256;

template <size_t kIndex>
void HoldPlace() {
  __builtin_trap();
}

template <size_t... kIndex>
constexpr std::array<Code, sizeof...(kIndex)> PlacesOf(std::index_sequence<kIndex...> /*all*/) {
  return {HoldPlace<kIndex>...};
}

Code AssembleEntry(const Signature& signature) {
  static constexpr auto kPlaces = PlacesOf(std::make_index_sequence<kMostAssembled>());
  static auto& entries = *new std::map<std::string, Code>;
  const std::string type = FunctionType(signature);
  if (const auto known = entries.find(type); known != entries.end()) return known->second;
  if (entries.size() == kPlaces.size()) {
    Fail("on the web, Lua functions can become delegates of only ", kPlaces.size(),
         " different signatures that have a float, a double or a long");
  }
  const Code place = kPlaces[entries.size()];
  const std::string bytes = AssembleModule(signature);
  if (zmeta_install_entry(bytes.data(), bytes.size(), reinterpret_cast<uintptr_t>(StoreValue),
                          reinterpret_cast<uintptr_t>(RunStored),
                          reinterpret_cast<uintptr_t>(place)) == 0) {
    Fail("a Lua function cannot become this delegate, since this host forbids compiling ",
         "WebAssembly at run time. Use a delegate of up to ", kMostWords - 2, " parameters, with ",
         "no float, double or long among them, and put any others in a struct or a class");
  }
  return entries[type] = place;
}

}  // namespace
}  // namespace wasm

std::optional<Abi> NativeAbi() { return Abi::kWasm32; }

Code TypedEntryFor(const CallLayout& layout) {
  const wasm::Signature signature = wasm::SignatureOf(layout);
  if (signature.parameters.size() > wasm::kMostValues) return nullptr;
  const Code compiled = wasm::FindCompiledEntry(signature);
  return compiled != nullptr ? compiled : wasm::AssembleEntry(signature);
}

}  // namespace zmeta::host::il2cpp

#endif
