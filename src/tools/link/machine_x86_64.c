#include "tools/link/machine.h"

#include <elf.h>
#include <string.h>

#ifndef __x86_64__
#error "Loading scripts needs a file like this one for this processor."
#endif

enum { CALL = 0xe8, JUMP = 0xe9, LOAD_ADDRESS = 0x8d, TRAP = 0xcc };

bool machine_runs(unsigned elf_machine) {
    return elf_machine == EM_X86_64;
}

// In one store, as another thread may be passing through.
void machine_write_jump(char *stub, const void *code) {
    uint32_t distance = (uint32_t)((uintptr_t)code - (uintptr_t)stub - 5);
    uint64_t word = JUMP | (uint64_t)distance << 8;
    memcpy(stub, &word, sizeof word);
}

void machine_write_far_jump(char *stub, const void *code) {
    static const unsigned char through_next_word[] = {0xff, 0x25, 0, 0, 0, 0};
    memset(stub, TRAP, MACHINE_STUB_SIZE);
    memcpy(stub, through_next_word, sizeof through_next_word);
    memcpy(stub + sizeof through_next_word, &code, sizeof code);
}

void machine_write_jump_with_own_address(char *stub, const void *code) {
    static const unsigned char own_address_to_rdi[] = {0x48, LOAD_ADDRESS, 0x3d, 0xf9,
                                                       0xff, 0xff,         0xff};
    memcpy(stub, own_address_to_rdi, sizeof own_address_to_rdi);
    machine_write_jump(stub + sizeof own_address_to_rdi, code);
}

RelocationKind machine_relocation(unsigned elf_type) {
    switch (elf_type) {
    case R_X86_64_NONE:
        return (RelocationKind){WANTS_NOTHING, false, 0};
    case R_X86_64_64:
        return (RelocationKind){WANTS_ADDRESS, false, 8};
    case R_X86_64_32:
    case R_X86_64_32S:
        return (RelocationKind){WANTS_ADDRESS, false, 4};
    case R_X86_64_PC32:
        return (RelocationKind){WANTS_ADDRESS, true, 4};
    case R_X86_64_PC64:
        return (RelocationKind){WANTS_ADDRESS, true, 8};
    case R_X86_64_PLT32:
        return (RelocationKind){WANTS_CALL, true, 4};
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX:
        return (RelocationKind){WANTS_POINTER, true, 4};
    case R_X86_64_DTPOFF32:
        return (RelocationKind){WANTS_THREAD_OFFSET, false, 4};
    case R_X86_64_DTPOFF64:
        return (RelocationKind){WANTS_THREAD_OFFSET, false, 8};
    case R_X86_64_TLSGD:
        return (RelocationKind){WANTS_THREAD_INDEX, true, 4};
    case R_X86_64_TLSLD:
        return (RelocationKind){WANTS_THREAD_START, true, 4};
    default:
        return (RelocationKind){WANTS_UNKNOWN, false, 0};
    }
}

bool machine_is_import(unsigned elf_type) {
    return elf_type == R_X86_64_JUMP_SLOT || elf_type == R_X86_64_GLOB_DAT ||
           elf_type == R_X86_64_64;
}

// Any other instruction has a byte before its offset that ends in binary 101 and starts with 00.
bool machine_is_branch(const char *code, size_t offset) {
    unsigned char last = offset ? (unsigned char)code[offset - 1] : 0;
    return last == CALL || last == JUMP || (last & 0xf0) == 0x80;
}

// It looks for `lea offset(%rip), register`. Seven other bytes are most unlikely to read as one
// whose offset leads exactly to the function's start.
size_t machine_find_own_address(const char *function, size_t size, size_t offset) {
    const unsigned char *code = (const unsigned char *)function;
    for (size_t at = offset < 3 ? 3 : offset; at + 4 <= size; at++) {
        int32_t distance = 0;
        memcpy(&distance, code + at, sizeof distance);
        if (code[at - 2] == LOAD_ADDRESS && (code[at - 3] & 0xfb) == 0x48 &&
            (code[at - 1] & 0xc7) == 0x05 && distance == -(int64_t)(at + 4)) {
            return at;
        }
    }
    return size;
}
