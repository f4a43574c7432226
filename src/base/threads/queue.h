/* A bounded first-in, first-out queue of pointers between threads. It owns none of them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    QUEUE_WAIT_FOREVER = -1
};

struct queue *queue_create(size_t capacity);
void queue_destroy(struct queue *queue);

/* Never waits. Returns false when the queue is full or closed. */
bool queue_push(struct queue *queue, void *item);

/* Takes up to `most` items, waiting for the first. Returns 0 on a timeout, or once drained. */
size_t queue_take(struct queue *queue, void **items, size_t most, int64_t timeout_ms);

size_t queue_length(struct queue *queue);

/* Refuses further items. Those inside can still be taken. */
void queue_close(struct queue *queue);

/* Whether it is closed and empty. */
bool queue_is_drained(struct queue *queue);
