/*
 * A place in a transposition table that threads read and write without a lock.
 *
 * An entry is a 64-bit key and then 64 bits of data. The two words are stored one at a time, so a
 * reader may get one from each of two writers. The key is therefore stored XORed with the data:
 * such a mixture decodes to the key of neither, and is no likelier to be found than any other
 * position's entry. A zeroed slot holds a zeroed entry.
 */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

struct shared_slot {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
};

static inline void shared_slot_read(const struct shared_slot *slot, void *entry)
{
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    uint64_t key = atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
    memcpy(entry, &key, sizeof key);
    memcpy((char *)entry + sizeof key, &data, sizeof data);
}

static inline void shared_slot_write(struct shared_slot *slot, const void *entry)
{
    uint64_t words[2];
    memcpy(words, entry, sizeof words);
    atomic_store_explicit(&slot->check, words[0] ^ words[1], memory_order_relaxed);
    atomic_store_explicit(&slot->data, words[1], memory_order_relaxed);
}
