#include "api/resource_list.h"

#define X(name) extern const struct resource resource_##name;
RESOURCES(X)
#undef X

static const struct resource *const resources[] = {
#define X(name) &resource_##name,
    RESOURCES(X)
#undef X
};

const struct route *resource_list_route_at(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        if (index < resources[i]->count)
            return &resources[i]->routes[index];
        index -= resources[i]->count;
    }
    return NULL;
}
