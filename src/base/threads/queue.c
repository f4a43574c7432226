#include "base/threads/queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/memory.h"

struct queue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool closed;
    size_t first;
    size_t length;
    size_t capacity;
    void *items[];
};

struct queue *queue_create(size_t capacity)
{
    struct queue *queue = memory_alloc(sizeof *queue + capacity * sizeof(void *));
    queue->capacity = capacity;
    pthread_mutex_init(&queue->lock, NULL);

    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&queue->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    return queue;
}

void queue_destroy(struct queue *queue)
{
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

bool queue_push(struct queue *queue, void *item)
{
    pthread_mutex_lock(&queue->lock);
    bool accepted = !queue->closed && queue->length < queue->capacity;
    if (accepted) {
        queue->items[(queue->first + queue->length++) % queue->capacity] = item;
        pthread_cond_signal(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return accepted;
}

static void wait_for_item(struct queue *queue, int64_t timeout_ms)
{
    int64_t until_us = clock_now_us() + timeout_ms * 1000;
    struct timespec until = {until_us / 1000000, until_us % 1000000 * 1000};
    while (queue->length == 0 && !queue->closed && timeout_ms != 0) {
        if (timeout_ms == QUEUE_WAIT_FOREVER)
            pthread_cond_wait(&queue->changed, &queue->lock);
        else if (pthread_cond_timedwait(&queue->changed, &queue->lock, &until) != 0)
            return;
    }
}

size_t queue_take(struct queue *queue, void **items, size_t most, int64_t timeout_ms)
{
    pthread_mutex_lock(&queue->lock);
    wait_for_item(queue, timeout_ms);
    size_t count = MIN(most, queue->length);
    for (size_t i = 0; i < count; i++)
        items[i] = queue->items[(queue->first + i) % queue->capacity];
    queue->first = (queue->first + count) % queue->capacity;
    queue->length -= count;
    pthread_mutex_unlock(&queue->lock);
    return count;
}

size_t queue_length(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    size_t length = queue->length;
    pthread_mutex_unlock(&queue->lock);
    return length;
}

void queue_close(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

bool queue_is_drained(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool drained = queue->closed && queue->length == 0;
    pthread_mutex_unlock(&queue->lock);
    return drained;
}
