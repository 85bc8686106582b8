#include "platform/range.h"

#include "base/memory.h"
#include "base/text.h"

#include <curl/curl.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    STALL_SECONDS = 20,
    MOST_REDIRECTS = 5,
    POLL_MILLISECONDS = 20, /* how long an abandoned read may linger */
};

struct dio_range_reader {
    CURLM *session; /* these two are made at the first URL */
    CURL *request;
    char cause[CURL_ERROR_SIZE];
};

bool dio_is_http_address(const char *address) {
    return dio_text_starts_folded(address, "http://") || dio_text_starts_folded(address, "https://");
}

dio_range_reader *dio_range_reader_create(void) {
    return dio_new(dio_range_reader);
}

void dio_range_reader_destroy(dio_range_reader *reader) {
    if (reader && reader->session) {
        curl_easy_cleanup(reader->request);
        curl_multi_cleanup(reader->session);
        curl_global_cleanup();
    }
    dio_free(reader);
}

static dio_range_reply refuse_file(dio_range_reader *reader, int number) {
    bool missing = number == ENOENT || number == ENOTDIR;
    (void)strerror_r(number, reader->cause, sizeof reader->cause);
    return (dio_range_reply){missing ? DIO_HTTP_NOT_FOUND : DIO_HTTP_FORBIDDEN,
                             .cause = missing ? "file not found" : reader->cause};
}

static dio_range_reply read_open_file(dio_range_reader *reader, int file, const dio_range *range,
                                      dio_buffer *storage) {
    struct stat info;
    if (fstat(file, &info) != 0 || !S_ISREG(info.st_mode)) {
        return (dio_range_reply){DIO_HTTP_FORBIDDEN, .cause = "not a regular file"};
    }
    uint64_t size = (uint64_t)info.st_size;
    uint64_t rest = size - DIO_MIN(range->offset, size);
    size_t wanted = (size_t)DIO_MIN(rest, range->length ? range->length : range->limit + 1);
    uint8_t *space = dio_buffer_extend(storage, wanted);
    size_t done = 0;
    for (ssize_t got = 1; space && done < wanted && got > 0; done += (size_t)got) {
        got = pread(file, space + done, wanted - done, (off_t)(range->offset + done));
        if (got < 0) {
            return refuse_file(reader, errno);
        }
    }
    return (dio_range_reply){range->length ? DIO_HTTP_PARTIAL : DIO_HTTP_OK, size, {space, done}};
}

static dio_range_reply read_file(dio_range_reader *reader, const dio_range *range, dio_buffer *storage) {
    int file = open(range->address, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a pipe must not hang it */
    if (file < 0) {
        return refuse_file(reader, errno);
    }
    dio_range_reply reply = read_open_file(reader, file, range, storage);
    close(file);
    return reply;
}

typedef struct sink {
    dio_buffer *storage;
    size_t limit;
} sink;

static size_t receive(char *bytes, size_t one, size_t size, void *user) {
    const sink *into = user;
    dio_buffer_append(into->storage, bytes, one * size);
    return into->storage->failed || into->storage->size > into->limit ? 0 : size;
}

static bool connect_reader(dio_range_reader *reader) {
    if (!reader->session && curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) {
        reader->session = curl_multi_init();
    }
    if (reader->session && !reader->request) {
        reader->request = curl_easy_init();
    }
    return reader->request != NULL;
}

static void describe_request(dio_range_reader *reader, const dio_range *range, sink *into) {
    char span[48];
    snprintf(span, sizeof span, "%" PRIu64 "-%" PRIu64, range->offset, range->offset + range->length - 1);
    CURL *request = reader->request;
    curl_easy_setopt(request, CURLOPT_URL, range->address);
    curl_easy_setopt(request, CURLOPT_RANGE, range->length ? span : NULL);
    curl_easy_setopt(request, CURLOPT_ACCEPT_ENCODING, range->length ? NULL : "");
    curl_easy_setopt(request, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(request, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(request, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(request, CURLOPT_CONNECTTIMEOUT, (long)STALL_SECONDS);
    curl_easy_setopt(request, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(request, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(request, CURLOPT_USERAGENT, "Diorama/" DIO_VERSION);
    curl_easy_setopt(request, CURLOPT_ERRORBUFFER, reader->cause);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, into);
}

static CURLcode transfer(dio_range_reader *reader, const atomic_bool *abandon) {
    curl_multi_add_handle(reader->session, reader->request);
    int running = 1;
    while (!*abandon && curl_multi_perform(reader->session, &running) == CURLM_OK && running) {
        curl_multi_poll(reader->session, NULL, 0, POLL_MILLISECONDS, NULL);
    }
    const CURLMsg *ending = curl_multi_info_read(reader->session, &running);
    CURLcode code = ending ? ending->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(reader->session, reader->request);
    return code;
}

static dio_range_reply read_url(dio_range_reader *reader, const dio_range *range, dio_buffer *storage) {
    if (!connect_reader(reader)) {
        storage->failed = true;
        return (dio_range_reply){0};
    }
    sink into = {storage, range->limit};
    describe_request(reader, range, &into);
    CURLcode code = transfer(reader, range->abandon);
    if (code != CURLE_OK && storage->size <= range->limit) {
        return (dio_range_reply){code == CURLE_URL_MALFORMAT ? DIO_HTTP_FORBIDDEN : DIO_HTTP_NO_ANSWER,
                                 .cause = *reader->cause ? reader->cause : curl_easy_strerror(code)};
    }
    long status = 0;
    curl_easy_getinfo(reader->request, CURLINFO_RESPONSE_CODE, &status);
    struct curl_header *header;
    const char *total =
        curl_easy_header(reader->request, "Content-Range", 0, CURLH_HEADER, -1, &header) == CURLHE_OK
            ? strchr(header->value, '/')
            : NULL;
    return (dio_range_reply){(uint32_t)status, total ? strtoull(total + 1, NULL, 10) : 0,
                             dio_buffer_bytes(storage)};
}

dio_range_reply dio_range_read(dio_range_reader *reader, const dio_range *range, dio_buffer *storage) {
    reader->cause[0] = 0;
    return (dio_is_http_address(range->address) ? read_url : read_file)(reader, range, storage);
}
