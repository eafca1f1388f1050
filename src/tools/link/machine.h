// All that linking needs to know about the processor.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MACHINE_STUB_SIZE = 16 };

bool machine_runs(unsigned elf_machine);

// Each fills a stub. Only a far jump may leave the image, and only it may be copied elsewhere.
void machine_write_jump(char *stub, const void *code);
void machine_write_far_jump(char *stub, const void *code);
void machine_write_jump_with_own_address(char *stub, const void *code); // As the first argument.

// What a relocation wants to know about its symbol.
typedef enum {
    WANTS_UNKNOWN,
    WANTS_NOTHING,
    WANTS_ADDRESS,
    WANTS_CALL,          // Any address that a call gets there by.
    WANTS_POINTER,       // The address of a constant that holds its address.
    WANTS_THREAD_OFFSET, // From the start of the thread's variables.
    WANTS_THREAD_INDEX,  // The address of an argument for __tls_get_addr that gives it,
    WANTS_THREAD_START,  // or that gives the start of them all.
} Wants;

typedef struct {
    Wants wants;
    bool is_relative; // To its own place.
    int size;
} RelocationKind;

RelocationKind machine_relocation(unsigned elf_type);

// Whether a shared library's relocation of this type stores the address of what it imports.
bool machine_is_import(unsigned elf_type);

// A relative relocation in code counts from the end of its instruction, which is this far on.
enum { MACHINE_RELATIVE_BIAS = 4 };

// Whether a relative relocation at this offset of some code is that of a call or a jump.
bool machine_is_branch(const char *code, size_t offset);

// The assembler fills in by itself a function's use of its own address. Gives the offset of the
// next such place from `offset` on, which is like that of a relative relocation; or else `size`.
size_t machine_find_own_address(const char *function, size_t size, size_t offset);
