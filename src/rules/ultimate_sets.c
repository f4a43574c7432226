/*
 * The tables of facts about each set of nine squares. They are constant expressions, so the
 * compiler fills them in and nothing has to run at start-up. A set is written in octal, where each
 * digit is one row of three squares.
 */
#include "rules/ultimate.h"

#define SIZE(set) __builtin_popcount(set)

/* The square of a line that a set lacks, if it has the other two. All three, if it has them all. */
#define COMPLETION(set, line)                                                                      \
    (SIZE((set) & (line)) == 3 ? (line) : SIZE((set) & (line)) == 2 ? (line) & ~(set) : 0)

#define COMPLETIONS(set)                                                                           \
    (COMPLETION(set, 0007) | COMPLETION(set, 0070) | COMPLETION(set, 0700) | /* rows */            \
     COMPLETION(set, 0111) | COMPLETION(set, 0222) | COMPLETION(set, 0444) | /* columns */         \
     COMPLETION(set, 0421) | COMPLETION(set, 0124))                          /* diagonals */

/* A member's number, moved up four bits for each lower member. Square 0 would add nothing. */
#define MEMBERS_BELOW(set, square) SIZE((set) % (1 << (square)))
#define MEMBER(set, square)                                                                        \
    (((set) >> (square)) % 2 ? (uint64_t)(square) << (4 * MEMBERS_BELOW(set, square)) : 0)

#define MEMBERS(set)                                                                               \
    (MEMBER(set, 1) | MEMBER(set, 2) | MEMBER(set, 3) | MEMBER(set, 4) | MEMBER(set, 5) |          \
     MEMBER(set, 6) | MEMBER(set, 7) | MEMBER(set, 8))

/* LIST_N(fact, first) is fact(first), fact(first + 1) and so on, N in all. */
#define LIST_2(fact, first) fact(first), fact((first) + 1)
#define LIST_4(fact, first) LIST_2(fact, first), LIST_2(fact, (first) + 2)
#define LIST_8(fact, first) LIST_4(fact, first), LIST_4(fact, (first) + 4)
#define LIST_16(fact, first) LIST_8(fact, first), LIST_8(fact, (first) + 8)
#define LIST_32(fact, first) LIST_16(fact, first), LIST_16(fact, (first) + 16)
#define LIST_64(fact, first) LIST_32(fact, first), LIST_32(fact, (first) + 32)
#define LIST_128(fact, first) LIST_64(fact, first), LIST_64(fact, (first) + 64)
#define LIST_256(fact, first) LIST_128(fact, first), LIST_128(fact, (first) + 128)
#define LIST_512(fact, first) LIST_256(fact, first), LIST_256(fact, (first) + 256)

const struct ultimate_sets ultimate_sets = {
    .completions = {LIST_512(COMPLETIONS, 0)},
    .sizes = {LIST_512(SIZE, 0)},
    .members = {LIST_512(MEMBERS, 0)},
};
