/*
 * Allocation that does not fail. Everything that a client can make grow has a limit, so running out
 * of memory ends the process, which loses nothing: the database holds all state.
 */
#pragma once

#include <stddef.h>

/* Returns zeroed memory. Release all of these with free(). */
void *memory_alloc(size_t size) __attribute__((malloc, returns_nonnull));
void *memory_alloc_aligned(size_t size) __attribute__((malloc, returns_nonnull)); /* to 64 */
void *memory_alloc_huge(size_t size) __attribute__((malloc, returns_nonnull)); /* on huge pages */
void *memory_resize(void *memory, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((malloc, returns_nonnull));
