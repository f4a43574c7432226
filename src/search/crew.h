/*
 * Extra threads for one search. Each searches the same position by itself, and they share only the
 * transposition table, through which the caller's search gains from their work.
 */
#pragma once

#include <pthread.h>

#include "search/search.h"

enum {
    MAX_CREW = SEARCH_MAX_THREADS - 1
};

/* Searches within `limits`, and returns its nodes. Each thread has its own `index`, from 0. */
typedef uint64_t crew_work(void *context, int index, const struct search_limits *limits);

struct crew {
    crew_work *work;
    void *context;
    atomic_bool stop;
    int size;
    struct crew_member {
        struct crew *crew;
        pthread_t thread;
        uint64_t nodes;
    } members[MAX_CREW];
};

/* Starts the threads that `limits` allows beside the caller's, which may be none. */
void crew_start(struct crew *crew, const struct search_limits *limits, crew_work *work,
                void *context);

/* Stops them and waits for them. Returns the nodes that they searched. */
uint64_t crew_finish(struct crew *crew);
