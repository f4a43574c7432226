#include "push/push_sender.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "base/arena.h"
#include "base/clock.h"
#include "base/list.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/secrets/secret.h"
#include "push/push_hosts.h"

enum {
    TIMEOUT_MS = 10 * SECOND_MS,
    SIGNATURE_LIFETIME_S = 12 * 60 * 60,
    STATUS_NOT_FOUND = 404,
    STATUS_GONE = 410,
};

struct push_sender {
    const char *hosts;
    push_gone *gone;
    void *context;
    CURLM *multi;
    struct list posts;
    size_t post_count;
};

struct post {
    struct list link;
    CURL *curl;
    struct curl_slist *headers;
    struct buffer body;
    char *endpoint;
};

struct push_sender *push_sender_create(const char *hosts, push_gone *gone, void *context)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    struct push_sender *sender = memory_alloc(sizeof *sender);
    *sender = (struct push_sender){
        .hosts = hosts, .gone = gone, .context = context, .multi = curl_multi_init()};
    list_init(&sender->posts);
    return sender;
}

static void end_post(struct push_sender *sender, struct post *post)
{
    list_remove(&post->link);
    sender->post_count--;
    curl_multi_remove_handle(sender->multi, post->curl);
    curl_easy_cleanup(post->curl);
    curl_slist_free_all(post->headers);
    buffer_finish(&post->body);
    free(post->endpoint);
    free(post);
}

void push_sender_destroy(struct push_sender *sender)
{
    LIST_EACH (link, &sender->posts)
        end_post(sender, CONTAINER_OF(link, struct post, link));
    curl_multi_cleanup(sender->multi);
    curl_global_cleanup();
    free(sender);
}

static struct curl_slist *make_headers(const struct push_key *site_key,
                                       const struct push_message *message)
{
    struct arena arena = {0};
    const char *claims =
        arena_printf(&arena, "{\"aud\":\"%.*s\",\"exp\":%" PRId64 ",\"sub\":\"%s\"}",
                     (int)push_origin_length(message->endpoint), message->endpoint,
                     (int64_t)time(NULL) + SIGNATURE_LIFETIME_S, message->site);
    struct buffer authorization = {0};
    buffer_add_text(&authorization, "Authorization: ");
    push_authorize(site_key, claims, &authorization);

    const char *lines[] = {
        authorization.data,
        "Content-Encoding: aes128gcm",
        "Content-Type: application/octet-stream",
        "Urgency: high", /* or a sleeping phone may keep it back until the clock has run out */
        arena_printf(&arena, "TTL: %" PRId64, message->lifetime_s),
        arena_printf(&arena, "Topic: %s", message->topic),
    };
    struct curl_slist *headers = NULL;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        headers = curl_slist_append(headers, lines[i]);
    buffer_finish(&authorization);
    arena_finish(&arena);
    return headers;
}

static size_t discard(const char *bytes, size_t size, size_t count, void *context)
{
    (void)bytes;
    (void)context;
    return size * count;
}

enum error push_sender_post(struct push_sender *sender, const struct push_key *site_key,
                            const struct push_message *message)
{
    struct push_reader reader;
    TRY(push_hosts_check(sender->hosts, message->endpoint));
    TRY(push_reader_parse(message->p256dh, message->auth, &reader));

    struct post *post = memory_alloc(sizeof *post);
    post->endpoint = memory_copy_text(message->endpoint);
    post->headers = make_headers(site_key, message);
    struct push_key key = push_key_random();
    uint8_t salt[PUSH_SALT_SIZE];
    secret_bytes(salt, sizeof salt);
    push_encrypt(&reader, &key, salt, message->text, &post->body);

    /* Redirects are not followed, which is libcurl's default: they could lead to any host. */
    CURL *curl = post->curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, post->endpoint);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, post->headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, post->body.data);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)post->body.length);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)TIMEOUT_MS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_PRIVATE, post);
    curl_multi_add_handle(sender->multi, curl);
    list_append(&sender->posts, &post->link);
    sender->post_count++;
    return OK;
}

size_t push_sender_backlog(const struct push_sender *sender)
{
    return sender->post_count;
}

/* An endpoint's path is a secret, so only its origin is logged. */
static void finish_post(struct push_sender *sender, CURL *curl, CURLcode result)
{
    char *address = NULL;
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_PRIVATE, &address);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    struct post *post = (void *)address;

    int length = (int)push_origin_length(post->endpoint);
    if (result != CURLE_OK)
        log_warning("push to %.*s failed: %s", length, post->endpoint, curl_easy_strerror(result));
    else if (status == STATUS_NOT_FOUND || status == STATUS_GONE)
        sender->gone(sender->context, post->endpoint);
    else if (status / 100 != 2)
        log_warning("push to %.*s was refused with status %ld", length, post->endpoint, status);
    end_post(sender, post);
}

void push_sender_work(struct push_sender *sender, int timeout_ms)
{
    int count;
    curl_multi_poll(sender->multi, NULL, 0, timeout_ms, NULL);
    curl_multi_perform(sender->multi, &count);
    for (CURLMsg *done; (done = curl_multi_info_read(sender->multi, &count));)
        finish_post(sender, done->easy_handle, done->data.result);
}

void push_sender_wake(struct push_sender *sender)
{
    curl_multi_wakeup(sender->multi);
}
