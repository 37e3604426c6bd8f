// The one structure of IL2CPP's that zmeta reads and writes. It has had this layout since Unity
// 2021.2, and DetectLayout confirms it at start-up.
#pragma once

#include <cstdint>

#include "runtime/host/host.h"

namespace zmeta::host::il2cpp {

struct Type;
struct MethodInfo;

// Compiled code is plain C: it takes the receiver if any, the arguments, then its MethodInfo.
using Code = void (*)();

// Calls `code`. Each of `arguments` is a reference, a by-ref or a pointer itself, or else the
// address of a value. Nothing is boxed.
using Invoker = void (*)(Code code, const MethodInfo* method, void* receiver, void** arguments,
                         void* result);

struct MethodInfo {
  // In `flags`, as in ECMA-335.
  static constexpr uint16_t kPublic = 0x6;
  static constexpr uint16_t kStatic = 0x10;
  static constexpr uint16_t kFinal = 0x20;
  static constexpr uint16_t kVirtual = 0x40;
  static constexpr uint16_t kAbstract = 0x400;
  // In `traits`.
  static constexpr uint8_t kGenericDefinition = 1;
  static constexpr uint8_t kInflated = 2;
  static constexpr uint8_t kFullyShared = 8;  // Only the invoker knows the code's signature.
  // What the higher bits mean depends on the version of Unity and of HybridCLR.
  static constexpr uint8_t kOtherTraits = 0xF0;

  static constexpr uint16_t kNoSlot = 0xFFFF;

  bool is_static() const { return (flags & kStatic) != 0; }
  bool is_fully_shared() const { return (traits & kFullyShared) != 0; }

  Code code = nullptr;          // IL2CPP's methodPointer. A struct's takes the raw value,
  Code virtual_code = nullptr;  // and its virtualMethodPointer the box.
  Invoker invoker = nullptr;
  const char* name = nullptr;
  Class* klass = nullptr;
  const Type* return_type = nullptr;
  const Type* const* parameters = nullptr;
  const void* metadata = nullptr;        // Only of a method that is not inflated.
  const void* generic_method = nullptr;  // Of an inflated one. It starts with its definition.
  uint32_t token = 0;
  uint16_t flags = 0;
  uint16_t implementation_flags = 0;
  uint16_t slot = kNoSlot;
  uint8_t parameter_count = 0;
  uint8_t traits = 0;
};

// HybridCLR, which interprets assemblies that a Player loads at run time, appends this.
struct InterpreterFields {
  void* interpreter_data = nullptr;
  // What interpreted code calls.
  Code code = nullptr;
  Code virtual_code = nullptr;
  // Later releases keep these two as neighbouring bits of `traits`, and end before them.
  bool has_code = false;
  bool is_interpreted = false;
};

struct HybridMethodInfo : MethodInfo {
  InterpreterFields interpreter;
};

inline const MethodInfo* InfoOf(Method* method) { return reinterpret_cast<MethodInfo*>(method); }

inline Method* AsMethod(const MethodInfo* method) {
  return reinterpret_cast<Method*>(const_cast<MethodInfo*>(method));
}

}  // namespace zmeta::host::il2cpp
