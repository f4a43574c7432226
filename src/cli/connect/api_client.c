#include "cli/connect/api_client.h"

#include <curl/curl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/connect/stop.h"

enum {
    CONNECT_TIMEOUT_MS = 5 * SECOND_MS,
    REPLY_TIMEOUT_MS = 10 * SECOND_MS,
    FIRST_PAUSE_MS = 50,
    LONGEST_PAUSE_MS = SECOND_MS, /* well within the grace that clocks get after an outage */
    MAX_REPLY_BYTES = 16 << 20,
    PATH_SIZE = 256,
};

struct api_client {
    const char *site;
    int stop_fd;
    CURL *request;
    CURLM *driver; /* unlike curl_easy_perform, it can wait for the stop as well */
    struct buffer received;
    char curl_message[CURL_ERROR_SIZE];
    int pause_ms;
};

static size_t receive(char *bytes, size_t size, size_t count, void *context)
{
    struct buffer *received = context;
    if (received->length + size * count > MAX_REPLY_BYTES)
        return 0;
    buffer_add(received, bytes, size * count);
    return size * count;
}

/* Redirects are not followed, so the token goes to no other place than the one that was named. */
struct api_client *api_client_create(const char *site, const char *token, int stop_fd)
{
    struct api_client *client = memory_alloc(sizeof *client);
    *client = (struct api_client){site, stop_fd, curl_easy_init(), curl_multi_init(),
                                  .pause_ms = FIRST_PAUSE_MS};
    CURL *request = client->request;
    curl_easy_setopt(request, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(request, CURLOPT_XOAUTH2_BEARER, token);
    curl_easy_setopt(request, CURLOPT_USERAGENT, "noughts-connect/" NOUGHTS_VERSION);
    curl_easy_setopt(request, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(request, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
    curl_easy_setopt(request, CURLOPT_ERRORBUFFER, client->curl_message);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, &client->received);
    return client;
}

void api_client_destroy(struct api_client *client)
{
    curl_easy_cleanup(client->request);
    curl_multi_cleanup(client->driver);
    buffer_finish(&client->received);
    free(client);
}

static CURLcode transfer(struct api_client *client, int stop_fd)
{
    curl_multi_add_handle(client->driver, client->request);
    struct curl_waitfd stop = {stop_fd, CURL_WAIT_POLLIN, 0};
    int running = 1;
    while (!stop_wait(stop_fd, 0) && curl_multi_perform(client->driver, &running) == CURLM_OK &&
           running)
        curl_multi_poll(client->driver, &stop, stop_fd >= 0, SECOND_MS, NULL);

    int more;
    const CURLMsg *done = curl_multi_info_read(client->driver, &more);
    CURLcode code = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(client->driver, client->request);
    return code;
}

/* cJSON's parser writes to a global, so only one thread may be in it. */
static cJSON *parse(const char *text)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cJSON *json = cJSON_Parse(text);
    pthread_mutex_unlock(&lock);
    return json;
}

static enum error judge_reply(const struct api_client *client, const cJSON *json)
{
    long status = 0;
    char *moved_to = NULL;
    curl_easy_getinfo(client->request, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(client->request, CURLINFO_REDIRECT_URL, &moved_to);
    if (status / 100 == 2 && (cJSON_IsObject(json) || client->received.length == 0))
        return OK;
    if (moved_to)
        return FAIL(ERR_UNAVAILABLE, "The site redirects to %.200s.", moved_to);

    /* Anything but the API's own refusal comes from a proxy, which may be there alone for a while.
     */
    const char *detail = field_text(json, "detail");
    if (!*detail)
        return FAIL(ERR_UNAVAILABLE, "The answer, of status %ld, is not from Noughts.", status);
    const enum error known[] = {ERR_UNAUTHORIZED, ERR_NOT_FOUND};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (status == error_status(known[i]))
            return FAIL(known[i], "%s", detail);
    bool may_pass = status / 100 == 5 || status == error_status(ERR_RATE_LIMITED);
    return FAIL(may_pass ? ERR_UNAVAILABLE : ERR_NOT_ALLOWED, "%s", detail);
}

static void prepare(struct api_client *client, const char *method, const char *body,
                    const char *path)
{
    struct buffer url = {0};
    buffer_printf(&url, "%s/api%s", client->site, path);
    CURL *request = client->request;
    curl_easy_setopt(request, CURLOPT_URL, url.data);
    buffer_finish(&url);

    if (text_equal(method, "POST"))
        curl_easy_setopt(request, CURLOPT_POSTFIELDS, body ? body : "{}");
    else
        curl_easy_setopt(request, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(request, CURLOPT_CUSTOMREQUEST, method);
    long wait_ms = strstr(path, "wait=") ? API_CLIENT_WAIT_S * SECOND_MS : 0;
    curl_easy_setopt(request, CURLOPT_TIMEOUT_MS, wait_ms + REPLY_TIMEOUT_MS);
    buffer_finish(&client->received);
    client->curl_message[0] = '\0';
}

enum error api_client_call(struct api_client *client, const char *method, const char *body,
                           cJSON **reply, const char *path_format, ...)
{
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, path_format);
    vsnprintf(path, sizeof path, path_format, arguments);
    va_end(arguments);

    prepare(client, method, body, path);
    CURLcode code = transfer(client, text_equal(method, "GET") ? client->stop_fd : -1);
    if (code != CURLE_OK)
        return FAIL(ERR_UNAVAILABLE, "%s.",
                    client->curl_message[0] ? client->curl_message : curl_easy_strerror(code));

    cJSON *json = parse(buffer_text(&client->received));
    enum error error = judge_reply(client, json);
    /* A read that works between two refused actions must not make them quicker. */
    if (error == OK && !text_equal(method, "GET"))
        client->pause_ms = FIRST_PAUSE_MS;
    if (error == OK && reply)
        *reply = json;
    else
        cJSON_Delete(json);
    return error;
}

bool api_client_pause(struct api_client *client)
{
    int pause_ms = client->pause_ms;
    client->pause_ms = MIN(2 * pause_ms, LONGEST_PAUSE_MS);
    return !stop_wait(client->stop_fd, pause_ms);
}

const cJSON *field_of(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

const char *field_text(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(field_of(object, name));
    return text ? text : "";
}

int field_number(const cJSON *object, const char *name)
{
    const cJSON *number = field_of(object, name);
    return cJSON_IsNumber(number) ? number->valueint : 0;
}
