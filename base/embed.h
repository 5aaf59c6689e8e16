/* Text that stays a file of its own in the sources, and is part of the program. */
#ifndef BASE_EMBED_H
#define BASE_EMBED_H

/* Defines `name` as the text of a file of this repository; the Makefile has the dependency. */
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");       \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT(*-parentheses) */

#endif
