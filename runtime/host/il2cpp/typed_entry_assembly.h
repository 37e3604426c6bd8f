// The machine's part of typed_entry.cc. Each entry notes its number in a scratch register and joins
// the common code, which builds a SavedCall and calls zmeta_run_typed_call. That code has unwind
// information, because a failed callback throws through it. It has a name, because Mach-O ties that
// information to one.
#pragma once

#define ZMETA_ENTRY_COUNT 128
#define ZMETA_ENTRY_SIZE 16

#define ZMETA_QUOTE(text) #text
#define ZMETA_TEXT_OF(macro) ZMETA_QUOTE(macro)

// clang-format off
#if defined(__APPLE__)
#define ZMETA_SYMBOL(name) "_" #name
#define ZMETA_BEGIN_CODE ".text\n .private_extern _zmeta_typed_entries\n"
#define ZMETA_END_CODE ""
#elif defined(_WIN32)
#define ZMETA_SYMBOL(name) #name
#define ZMETA_BEGIN_CODE ".text\n"
#define ZMETA_END_CODE ""
#else
#define ZMETA_SYMBOL(name) #name
#define ZMETA_BEGIN_CODE ".pushsection .text\n .hidden zmeta_typed_entries\n"
#define ZMETA_END_CODE ".popsection\n"
#endif

#if defined(__x86_64__)

#define ZMETA_ENTRY "endbr64\n movl $zmeta_entry, %r11d\n jmp " ZMETA_SYMBOL(zmeta_save_registers) "\n"

#if defined(_WIN32)
#define ZMETA_NATIVE_ABI kWindowsX64
// The SavedCall lies above the 32 bytes that a callee may use, and so do the caller's arguments.
#define ZMETA_COMMON_CODE \
  ".seh_proc zmeta_save_registers\n" \
  "subq $184, %rsp\n .seh_stackalloc 184\n .seh_endprologue\n" \
  "movq %rcx, 32(%rsp)\n movq %rdx, 40(%rsp)\n movq %r8, 48(%rsp)\n movq %r9, 56(%rsp)\n" \
  "movq %xmm0, 104(%rsp)\n movq %xmm1, 112(%rsp)\n movq %xmm2, 120(%rsp)\n movq %xmm3, 128(%rsp)\n" \
  "leaq 224(%rsp), %rax\n movq %rax, 168(%rsp)\n" \
  "leaq 32(%rsp), %rcx\n movl %r11d, %edx\n call zmeta_run_typed_call\n" \
  "movq 32(%rsp), %rax\n movq 104(%rsp), %xmm0\n" \
  "addq $184, %rsp\n ret\n .seh_endproc\n"
#else
#define ZMETA_NATIVE_ABI kSystemV
// The epilogue is not described, since Mach-O takes the last offset for the size of the frame.
#define ZMETA_COMMON_CODE \
  ".cfi_startproc\n subq $152, %rsp\n .cfi_def_cfa_offset 160\n" \
  "movq %rdi, 0(%rsp)\n movq %rsi, 8(%rsp)\n movq %rdx, 16(%rsp)\n" \
  "movq %rcx, 24(%rsp)\n movq %r8, 32(%rsp)\n movq %r9, 40(%rsp)\n" \
  "movq %xmm0, 72(%rsp)\n movq %xmm1, 80(%rsp)\n movq %xmm2, 88(%rsp)\n movq %xmm3, 96(%rsp)\n" \
  "movq %xmm4, 104(%rsp)\n movq %xmm5, 112(%rsp)\n movq %xmm6, 120(%rsp)\n movq %xmm7, 128(%rsp)\n" \
  "leaq 160(%rsp), %rax\n movq %rax, 136(%rsp)\n" \
  "movq %rsp, %rdi\n movl %r11d, %esi\n call " ZMETA_SYMBOL(zmeta_run_typed_call) "\n" \
  "movq 0(%rsp), %rax\n movq 8(%rsp), %rdx\n movq 72(%rsp), %xmm0\n movq 80(%rsp), %xmm1\n" \
  "addq $152, %rsp\n ret\n .cfi_endproc\n"
#endif

#elif defined(__aarch64__) && !defined(_WIN32)

#if defined(__APPLE__)
#define ZMETA_NATIVE_ABI kAppleArm64
#else
#define ZMETA_NATIVE_ABI kArm64
#endif
// `hint #34` is `bti c`, spelled for any assembler.
#define ZMETA_ENTRY "hint #34\n movz w9, #zmeta_entry\n b " ZMETA_SYMBOL(zmeta_save_registers) "\n"
#define ZMETA_COMMON_CODE \
  ".cfi_startproc\n stp x29, x30, [sp, #-16]!\n mov x29, sp\n" \
  ".cfi_def_cfa w29, 16\n .cfi_offset w30, -8\n .cfi_offset w29, -16\n sub sp, sp, #144\n" \
  "stp x0, x1, [sp]\n stp x2, x3, [sp, #16]\n stp x4, x5, [sp, #32]\n stp x6, x7, [sp, #48]\n" \
  "str x8, [sp, #64]\n" \
  "stp d0, d1, [sp, #72]\n stp d2, d3, [sp, #88]\n stp d4, d5, [sp, #104]\n stp d6, d7, [sp, #120]\n" \
  "add x10, x29, #16\n str x10, [sp, #136]\n" \
  "mov x0, sp\n mov w1, w9\n bl " ZMETA_SYMBOL(zmeta_run_typed_call) "\n" \
  "ldp x0, x1, [sp]\n ldp d0, d1, [sp, #72]\n ldp d2, d3, [sp, #88]\n" \
  "mov sp, x29\n ldp x29, x30, [sp], #16\n ret\n .cfi_endproc\n"

#endif

#define ZMETA_TYPED_ENTRY_ASSEMBLY \
  ZMETA_BEGIN_CODE \
  ".globl " ZMETA_SYMBOL(zmeta_typed_entries) "\n" \
  ".balign " ZMETA_TEXT_OF(ZMETA_ENTRY_SIZE) "\n" \
  ZMETA_SYMBOL(zmeta_typed_entries) ":\n" \
  ".set zmeta_entry, 0\n" \
  ".rept " ZMETA_TEXT_OF(ZMETA_ENTRY_COUNT) "\n" \
  ZMETA_ENTRY \
  ".balign " ZMETA_TEXT_OF(ZMETA_ENTRY_SIZE) "\n" \
  ".set zmeta_entry, zmeta_entry + 1\n" \
  ".endr\n" \
  ZMETA_SYMBOL(zmeta_save_registers) ":\n" \
  ZMETA_COMMON_CODE \
  ZMETA_END_CODE
// clang-format on
