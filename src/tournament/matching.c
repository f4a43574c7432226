/*
 * Edmonds's blossom algorithm for a minimum-cost perfect matching, on a complete graph.
 *
 * Every vertex has a price, and no edge costs less than the prices of its two ends. An edge that
 * costs exactly that much is "tight". A perfect matching of tight edges is the cheapest there is.
 *
 * From each unmatched vertex we grow a tree of tight edges that are unmatched and matched in turn.
 * Its nodes are "outer" and "inner" in turn, starting with an outer root. A tight edge between
 * outer nodes of two trees gives a path along which both roots can be matched. Within one tree it
 * closes a cycle of odd length, a "blossom", which from then on is treated as a single node. When
 * no tree can grow, outer prices rise and inner prices fall until another edge is tight.
 *
 * The pairs inside a blossom are only worked out when it is taken apart. Costs are doubled, so that
 * every price is a whole number.
 */
#include "tournament/matching.h"

#include <stdbool.h>

enum {
    NONE = -1
};

enum label {
    UNREACHED,
    OUTER,
    INNER
};

/* Between two vertices. When a node holds an edge, `from` is inside that node. */
struct edge {
    int from;
    int to;
};

/* A vertex, or a blossom. Vertices come first in the array of nodes. */
struct node {
    int parent;       /* the blossom that directly holds it, or NONE */
    int next;         /* the next node round that blossom's cycle */
    struct edge ring; /* the edge to that next node */
    bool in_use;
    int64_t share; /* how much of its vertices' prices belongs to this blossom */

    /* These mean something only while it has no parent. */
    struct edge match; /* `to` is NONE while it is unmatched */
    enum label label;
    struct edge entry; /* from an inner node towards the root */
    bool on_path;
};

struct solver {
    const int64_t *costs;
    int count;
    struct node *nodes; /* twice `count` */
    int *top;           /* for each vertex, the outermost node that holds it */
    int64_t *prices;    /* for each vertex, including the shares of the blossoms that hold it */
    int *outer;         /* the vertices of the trees' outer nodes, in the order of arrival */
    int outer_count;
};

static struct edge reversed(struct edge edge)
{
    return (struct edge){edge.to, edge.from};
}

static struct node *top_of(const struct solver *solver, int vertex)
{
    return &solver->nodes[solver->top[vertex]];
}

static int64_t slack(const struct solver *solver, int a, int b)
{
    return 2 * solver->costs[(size_t)a * solver->count + b] - solver->prices[a] - solver->prices[b];
}

static void match(struct solver *solver, struct edge edge)
{
    top_of(solver, edge.from)->match = edge;
    top_of(solver, edge.to)->match = reversed(edge);
}

static struct edge edge_to_root(const struct node *node)
{
    return node->label == INNER ? node->entry : node->match;
}

/* The next node on the way to the root, or NONE. */
static int towards_root(const struct solver *solver, int node)
{
    int vertex = edge_to_root(&solver->nodes[node]).to;
    return vertex == NONE ? NONE : solver->top[vertex];
}

static void make_outer(struct solver *solver, int node)
{
    solver->nodes[node].label = OUTER;
    if (node < solver->count) {
        solver->outer[solver->outer_count++] = node;
        return;
    }
    for (int vertex = 0; vertex < solver->count; vertex++) {
        if (solver->top[vertex] == node)
            solver->outer[solver->outer_count++] = vertex;
    }
}

/* Takes a matched blossom apart. One child keeps its match, and the rest pair off round the cycle.
 */
static void dissolve(struct solver *solver, int blossom)
{
    struct node *nodes = solver->nodes;
    for (int vertex = 0; vertex < solver->count; vertex++) {
        if (solver->top[vertex] != blossom)
            continue;
        int child = vertex;
        while (nodes[child].parent != blossom)
            child = nodes[child].parent;
        solver->top[vertex] = child;
    }

    int first = solver->top[nodes[blossom].match.from];
    nodes[first].match = nodes[blossom].match;
    for (int child = nodes[first].next; child != first; child = nodes[nodes[child].next].next)
        match(solver, nodes[child].ring);
    for (int child = first; nodes[child].parent == blossom; child = nodes[child].next) {
        nodes[child].parent = NONE;
        nodes[child].label = UNREACHED;
    }
    nodes[blossom].in_use = false;
}

static void mark_path(struct solver *solver, int node, bool on_path)
{
    for (; node != NONE; node = towards_root(solver, node))
        solver->nodes[node].on_path = on_path;
}

/* Where two nodes' paths to the root meet, or NONE if they are in different trees. */
static int common_ancestor(struct solver *solver, int a, int b)
{
    mark_path(solver, a, true);
    while (b != NONE && !solver->nodes[b].on_path)
        b = towards_root(solver, b);
    mark_path(solver, a, false);
    return b;
}

static void link_ring(struct solver *solver, int blossom, struct edge edge)
{
    struct node *node = top_of(solver, edge.from);
    node->parent = blossom;
    node->ring = edge;
    node->next = solver->top[edge.to];
}

/* Makes a blossom of the cycle that an edge between two outer nodes closes. */
static void shrink(struct solver *solver, struct edge edge, int base)
{
    struct node *nodes = solver->nodes;
    int blossom = solver->count;
    while (nodes[blossom].in_use)
        blossom++;
    nodes[blossom] =
        (struct node){.parent = NONE, .in_use = true, .match = nodes[base].match, .label = OUTER};

    link_ring(solver, blossom, edge);
    for (int node = solver->top[edge.to]; node != base; node = towards_root(solver, node))
        link_ring(solver, blossom, edge_to_root(&nodes[node]));
    for (int node = solver->top[edge.from]; node != base; node = towards_root(solver, node))
        link_ring(solver, blossom, reversed(edge_to_root(&nodes[node])));

    for (int vertex = 0; vertex < solver->count; vertex++) {
        const struct node *child = top_of(solver, vertex);
        if (child->parent != blossom)
            continue;
        if (child->label == INNER)
            solver->outer[solver->outer_count++] = vertex;
        solver->top[vertex] = blossom;
    }
}

/* Matches an outer node by `edge`, and swaps matched and unmatched edges from there to its root. */
static void augment(struct solver *solver, struct edge edge)
{
    int old_partner = top_of(solver, edge.from)->match.to;
    top_of(solver, edge.from)->match = edge;
    while (old_partner != NONE) {
        struct edge entry = top_of(solver, old_partner)->entry;
        old_partner = top_of(solver, entry.to)->match.to;
        match(solver, entry);
    }
}

/* Follows a tight edge from an outer node. Returns whether that matched two roots. */
static bool follow(struct solver *solver, struct edge edge)
{
    enum label label = top_of(solver, edge.to)->label;
    if (label == OUTER) {
        int base = common_ancestor(solver, solver->top[edge.from], solver->top[edge.to]);
        if (base == NONE) {
            augment(solver, edge);
            augment(solver, reversed(edge));
            return true;
        }
        shrink(solver, edge, base);
    } else if (label == UNREACHED) {
        /* An inner blossom's share has to fall, so it must have one. */
        while (solver->top[edge.to] >= solver->count && top_of(solver, edge.to)->share == 0)
            dissolve(solver, solver->top[edge.to]);
        struct node *node = top_of(solver, edge.to);
        node->label = INNER;
        node->entry = reversed(edge);
        make_outer(solver, solver->top[node->match.to]);
    }
    return false;
}

/* Grows new trees as far as tight edges reach. Returns whether that matched two roots. */
static bool grow(struct solver *solver)
{
    for (int node = 0; node < 2 * solver->count; node++)
        solver->nodes[node].label = UNREACHED;
    solver->outer_count = 0;
    for (int vertex = 0; vertex < solver->count; vertex++) {
        if (top_of(solver, vertex)->match.to == NONE) {
            top_of(solver, vertex)->label = OUTER;
            solver->outer[solver->outer_count++] = vertex;
        }
    }

    for (int i = 0; i < solver->outer_count; i++) {
        int from = solver->outer[i];
        for (int to = 0; to < solver->count; to++) {
            if (slack(solver, from, to) == 0 && solver->top[from] != solver->top[to] &&
                follow(solver, (struct edge){from, to}))
                return true;
        }
    }
    return false;
}

static bool is_top_blossom(const struct node *node)
{
    return node->in_use && node->parent == NONE;
}

/* How far prices can move before an edge becomes tight or an inner blossom's share runs out. */
static int64_t largest_step(const struct solver *solver)
{
    int64_t step = INT64_MAX;
    for (int i = 0; i < solver->outer_count; i++) {
        int from = solver->outer[i];
        for (int to = 0; to < solver->count; to++) {
            enum label label = top_of(solver, to)->label;
            if (label == INNER || solver->top[from] == solver->top[to])
                continue;
            int64_t room = label == OUTER ? slack(solver, from, to) / 2 : slack(solver, from, to);
            step = MIN(step, room);
        }
    }
    for (int blossom = solver->count; blossom < 2 * solver->count; blossom++) {
        const struct node *node = &solver->nodes[blossom];
        if (is_top_blossom(node) && node->label == INNER)
            step = MIN(step, node->share);
    }
    return step;
}

static void move_prices(struct solver *solver)
{
    int64_t step = largest_step(solver);
    const int64_t changes[] = {[UNREACHED] = 0, [OUTER] = step, [INNER] = -step};
    for (int vertex = 0; vertex < solver->count; vertex++)
        solver->prices[vertex] += changes[top_of(solver, vertex)->label];
    for (int blossom = solver->count; blossom < 2 * solver->count; blossom++) {
        struct node *node = &solver->nodes[blossom];
        if (is_top_blossom(node))
            node->share += changes[node->label];
    }
}

/* Pairs unmatched nodes that a tight edge joins, which needs no tree. Returns how many pairs. */
static int match_directly(struct solver *solver)
{
    int pairs = 0;
    for (int a = 0; a < solver->count; a++) {
        for (int b = a + 1; b < solver->count && top_of(solver, a)->match.to == NONE; b++) {
            if (top_of(solver, b)->match.to == NONE && solver->top[a] != solver->top[b] &&
                slack(solver, a, b) == 0) {
                match(solver, (struct edge){a, b});
                pairs++;
            }
        }
    }
    return pairs;
}

int *matching_cheapest(const int64_t *costs, int count, struct arena *memory)
{
    size_t size = (size_t)count;
    struct solver solver = {
        .costs = costs,
        .count = count,
        .nodes = arena_alloc(memory, 2 * size * sizeof *solver.nodes),
        .top = arena_alloc(memory, size * sizeof *solver.top),
        .prices = arena_alloc(memory, size * sizeof *solver.prices),
        .outer = arena_alloc(memory, size * sizeof *solver.outer),
    };
    for (int vertex = 0; vertex < count; vertex++) {
        solver.nodes[vertex] = (struct node){.parent = NONE, .match = {vertex, NONE}};
        solver.top[vertex] = vertex;
    }

    for (int pairs = match_directly(&solver); pairs < count / 2;) {
        if (grow(&solver)) {
            pairs++;
        } else {
            move_prices(&solver);
            pairs += match_directly(&solver);
        }
    }

    int *partners = arena_alloc(memory, size * sizeof *partners);
    for (int vertex = 0; vertex < count; vertex++) {
        while (solver.top[vertex] != vertex)
            dissolve(&solver, solver.top[vertex]);
        partners[vertex] = solver.nodes[vertex].match.to;
    }
    return partners;
}
