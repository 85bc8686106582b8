/* One request at a time to an OpenAI-compatible endpoint, moved along between ticks. */
#include "server.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

#define KEY_VARIABLE "DIO_ORACLE_KEY"
#define TIMEOUT_SECONDS 20L
#define MOST_RESPONSE_BYTES (1 << 18)

typedef struct endpoint {
    CURLM *transfers;
    CURL *request;
    struct curl_slist *headers;
    dio_buffer response;
    bool busy;
} endpoint;

static size_t collect(char *bytes, size_t size, size_t count, void *user) {
    dio_buffer *response = user;
    dio_buffer_append(response, bytes, size * count);
    return response->failed || response->size > MOST_RESPONSE_BYTES ? 0 : size * count;
}

bool endpoint_open(server *s, dio_error *error) {
    const char *base = s->given.oracle_url;
    const char *key = getenv(KEY_VARIABLE);
    if (key && strpbrk(key, "\r\n")) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, KEY_VARIABLE " has a line break in it");
    }
    endpoint *e = s->endpoint = dio_alloc(1, sizeof *e);
    if (!e || !(e->transfers = curl_multi_init()) || !(e->request = curl_easy_init())) {
        return dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
    }
    dio_buffer text = {0};
    e->headers = curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    if (key && *key) {
        dio_buffer_format(&text, "Authorization: Bearer %s", key);
        e->headers = curl_slist_append(e->headers, dio_buffer_text(&text));
        dio_buffer_free(&text);
    }
    dio_buffer_format(&text, "%s%schat/completions", base, base[strlen(base) - 1] == '/' ? "" : "/");
    curl_easy_setopt(e->request, CURLOPT_URL, dio_buffer_text(&text));
    dio_buffer_free(&text);
    curl_easy_setopt(e->request, CURLOPT_HTTPHEADER, e->headers);
    curl_easy_setopt(e->request, CURLOPT_TIMEOUT, TIMEOUT_SECONDS);
    curl_easy_setopt(e->request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(e->request, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(e->request, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(e->request, CURLOPT_WRITEDATA, &e->response);
    return true;
}

void endpoint_ask(void *user, const char *request) {
    server *s = user;
    endpoint *e = s->endpoint;
    e->busy = curl_easy_setopt(e->request, CURLOPT_COPYPOSTFIELDS, request) == CURLE_OK &&
              curl_multi_add_handle(e->transfers, e->request) == CURLM_OK;
    if (!e->busy) {
        dio_realm_answer(s->realm, (dio_bytes){0});
    }
}

void endpoint_poll(server *s) {
    endpoint *e = s->endpoint;
    int count;
    CURLMsg *done = e && e->busy && curl_multi_perform(e->transfers, &count) == CURLM_OK
                        ? curl_multi_info_read(e->transfers, &count)
                        : NULL;
    if (!done) {
        return;
    }
    if (done->data.result != CURLE_OK) {
        dio_log(DIO_WARNING, "the Oracle's endpoint failed: %s", curl_easy_strerror(done->data.result));
        dio_buffer_free(&e->response);
    }
    curl_multi_remove_handle(e->transfers, e->request);
    e->busy = false;
    dio_realm_answer(s->realm, dio_buffer_bytes(&e->response));
    dio_buffer_free(&e->response);
}

void endpoint_close(server *s) {
    endpoint *e = s->endpoint;
    if (e) {
        curl_easy_cleanup(e->request);
        curl_multi_cleanup(e->transfers);
        curl_slist_free_all(e->headers);
        dio_buffer_free(&e->response);
        dio_free(e);
    }
}
