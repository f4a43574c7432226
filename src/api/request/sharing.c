#include "api/request/sharing.h"

#include "api/request/credentials.h"
#include "base/text.h"
#include "net/address/address.h"

void sharing_find_owner(struct request *request, uint64_t owner[static OWNER_LEVELS])
{
    struct address address = {0};
    if (address_parse(http_request(request->exchange)->peer, &address))
        address = address_of_subscriber(address);
    owner[OWNER_GROUP] = text_hash(&address, sizeof address);

    struct token_hash token;
    bool has_token = credentials_token(request, &token) == OK;
    owner[OWNER_MEMBER] = has_token ? text_hash(&token, sizeof token) : 0;
}
