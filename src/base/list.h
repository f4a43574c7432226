/* An intrusive, circular, doubly linked list. It does not own its items. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Both a list's head and an item's link. CONTAINER_OF leads from a link to its item. */
struct list {
    struct list *previous;
    struct list *next;
};

/* The body may remove `link`, and no other. */
#define LIST_EACH(link, head)                                                                      \
    for (struct list * (link) = (head)->next, *link##_next = (link)->next; (link) != (head);       \
         (link) = link##_next, link##_next = (link)->next)

static inline void list_init(struct list *head)
{
    head->previous = head->next = head;
}

static inline bool list_is_empty(const struct list *head)
{
    return head->next == head;
}

static inline void list_append(struct list *head, struct list *link)
{
    *link = (struct list){.previous = head->previous, .next = head};
    head->previous->next = link;
    head->previous = link;
}

/* Removing a link twice is harmless. */
static inline void list_remove(struct list *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Removes and returns the first link, or NULL. */
static inline struct list *list_take(struct list *head)
{
    struct list *first = head->next;
    if (first == head)
        return NULL;
    head->next = first->next;
    first->next->previous = head;
    list_init(first);
    return first;
}
