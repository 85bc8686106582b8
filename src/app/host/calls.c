/* The life of a call: asked, routed to the host or to this machine, answered, and released. */
#include "app/host/host.h"
#include "base/memory.h"

#include <string.h>

#define DEFAULT_TIMEOUT_SECONDS 10.0f
#define LONGEST_TIMEOUT_SECONDS 86400.0f

static dio_document *parse(const char *name, const char *text, dio_error *error) {
    dio_document *document = dio_document_parse(name, dio_text_bytes(text));
    if (document ? dio_report_passed(dio_document_root(document)->report, error) : dio_fail_memory(error)) {
        return document;
    }
    dio_document_destroy(document);
    return NULL;
}

static const char *keep(dio_host_exchange *exchange, const char *text) {
    return text ? dio_arena_string(&exchange->arena, text) : NULL;
}

static void fail(dio_host_exchange *exchange, const char *code, const char *message) {
    static const dio_json NOTHING = {0};
    exchange->reply =
        (dio_reply){keep(exchange, code), keep(exchange, message), "null", &NOTHING, &NOTHING, 0, ""};
    if (exchange->arena.failed) {
        exchange->reply.code = "OUT_OF_MEMORY";
        exchange->reply.message = "out of memory";
    }
}

static void succeed(dio_host_exchange *exchange, const char *json) {
    dio_error error;
    exchange->result = parse("the result", json, &error);
    json = keep(exchange, json);
    if (!exchange->result || !json) {
        bool memory = !json || error.status == DIO_ERROR_MEMORY;
        fail(exchange, memory ? "OUT_OF_MEMORY" : "HOST_ERROR", memory ? "out of memory" : error.message);
        return;
    }
    const dio_json *result = dio_document_root(exchange->result);
    const char *text_key = exchange->request.text_key;
    if (text_key && !dio_json_bool(result, "ok", true)) {
        fail(exchange, dio_json_string(result, "reason", "HOST_ERROR"),
             dio_json_string(result, "message", "the host refused"));
        return;
    }
    exchange->value = dio_json_member(result, "value");
    dio_json version = dio_json_member(result, "version");
    bool has_version = dio_json_get_type(&version) == DIO_JSON_NUMBER;
    exchange->reply = (dio_reply){
        .message = "",
        .json = json,
        .result = result,
        .value = &exchange->value,
        .version = has_version ? dio_json_uint(&version, NULL, UINT64_MAX, 0) : 0,
        .text = text_key ? dio_json_string(result, text_key, "") : "",
    };
}

static void discard(dio_host *host, uint32_t slot) {
    dio_host_exchange *exchange = host->exchanges.items[slot];
    dio_document_destroy(exchange->params);
    dio_document_destroy(exchange->result);
    dio_arena_free(&exchange->arena);
    dio_free(exchange);
    host->exchanges.items[slot] = NULL;
    dio_pool_release(&host->pool, slot);
}

/* For an answer that the game will never read. */
static void discard_unread(dio_host *host, uint32_t slot) {
    const dio_host_exchange *exchange = host->exchanges.items[slot];
    if (exchange->reply.code) {
        dio_log(DIO_WARNING, "%s: %s: %s", exchange->request.call.method, exchange->reply.code,
                exchange->reply.message);
    }
    discard(host, slot);
}

void dio_host_answer(dio_host *host, uint32_t slot, const char *code, const char *text) {
    dio_host_exchange *exchange = host->exchanges.items[slot];
    if (code) {
        fail(exchange, code, text);
    } else {
        succeed(exchange, text);
    }
    exchange->stage = DIO_CALL_ANSWERED;
    if (exchange->released) {
        discard_unread(host, slot);
    }
}

static void route(dio_host *host, uint32_t slot) {
    dio_host_exchange *exchange = host->exchanges.items[slot];
    const dio_host_request *request = &exchange->request;
    exchange->stage = DIO_CALL_SENT;
    if (dio_host_serve(host, slot)) {
        return;
    }
    if (!host->identity.hosted) {
        dio_host_answer(host, slot, request->lacking ? request->lacking : "UNAVAILABLE",
                        "this needs a host, and the game is running standalone");
    } else if (request->capability && !dio_host_can(host, request->capability)) {
        dio_host_answer(host, slot, request->lacking, "the host does not offer this");
    } else {
        dio_link_send(host, slot, &request->call);
    }
}

void dio_host_send_queue(dio_host *host) {
    dio_array_each (slot, &host->queue) {
        route(host, *slot);
    }
    host->queue.count = 0;
}

static dio_call begin(dio_host *host, const dio_host_request *request) {
    bool room = host && dio_pool_reserve(&host->pool, 1) &&
                dio_array_extend(&host->exchanges, dio_pool_span(&host->pool, 1)) &&
                dio_array_reserve(&host->queue, host->queue.count + 1);
    dio_host_exchange *exchange = room ? dio_new(dio_host_exchange) : NULL;
    if (!exchange) {
        return (dio_call){0};
    }
    uint32_t slot = dio_pool_take(&host->pool);
    host->exchanges.items[slot] = exchange;
    float timeout = request->call.timeout_seconds;
    exchange->request = *request;
    exchange->request.value = keep(exchange, request->value);
    exchange->request.call = (dio_call_desc){
        keep(exchange, request->call.method),
        keep(exchange, request->call.params),
        timeout > 0 ? dio_minf(timeout, LONGEST_TIMEOUT_SECONDS) : DEFAULT_TIMEOUT_SECONDS,
    };
    if (exchange->arena.failed) {
        discard(host, slot);
        return (dio_call){0};
    }
    return (dio_call){slot, dio_pool_generation(&host->pool, slot)};
}

dio_call dio_host_refuse(dio_host *host, const char *method, const char *message) {
    dio_call call = begin(host, &(dio_host_request){{method}});
    if (!dio_is_null(call)) {
        dio_host_answer(host, call.index, "INVALID_ARGUMENT", message);
    }
    return call;
}

/* The value is checked alone too: "1, \"key\": 2" is sound inside the parameters. */
static bool read_params(dio_host_exchange *exchange, dio_error *error) {
    const dio_host_request *request = &exchange->request;
    if (request->value) {
        dio_document *value = parse("the value", request->value, error);
        if (!value) {
            return false;
        }
        dio_document_destroy(value);
    }
    exchange->params = parse("the parameters", request->call.params ? request->call.params : "null", error);
    return exchange->params != NULL;
}

dio_call dio_host_ask(dio_host *host, const dio_host_request *request) {
    dio_call call = begin(host, request);
    if (dio_is_null(call)) {
        return call;
    }
    dio_error error;
    if (!read_params(host->exchanges.items[call.index], &error)) {
        dio_host_answer(host, call.index,
                        error.status == DIO_ERROR_MEMORY ? "OUT_OF_MEMORY" : "INVALID_ARGUMENT",
                        error.message);
    } else if (host->greeted) {
        route(host, call.index);
    } else {
        host->queue.items[host->queue.count++] = call.index;
    }
    return call;
}

bool dio_host_settle(dio_host *host) {
    bool idle = true;
    for (uint32_t slot = 0; slot < host->exchanges.count; slot++) {
        dio_host_exchange *exchange = host->exchanges.items[slot];
        if (exchange && exchange->stage == DIO_CALL_ANSWERED) {
            exchange->stage = DIO_CALL_SETTLED;
        }
        idle &= !exchange || exchange->stage == DIO_CALL_SETTLED;
    }
    return idle;
}

static dio_host_exchange *find(const dio_host *host, dio_call call) {
    bool held = host && dio_pool_holds(&host->pool, call.index, call.generation);
    return held && !host->exchanges.items[call.index]->released ? host->exchanges.items[call.index] : NULL;
}

const dio_reply *dio_host_reply(const dio_host *host, dio_call call) {
    const dio_host_exchange *exchange = find(host, call);
    return exchange && exchange->stage == DIO_CALL_SETTLED ? &exchange->reply : NULL;
}

void dio_host_release(dio_host *host, dio_call call) {
    dio_host_exchange *exchange = find(host, call);
    if (!exchange) {
        return;
    }
    if (exchange->stage == DIO_CALL_SETTLED) {
        discard(host, call.index);
    } else if (exchange->stage == DIO_CALL_ANSWERED) {
        discard_unread(host, call.index);
    } else {
        exchange->released = true;
    }
}

void dio_host_free_calls(dio_host *host) {
    for (uint32_t slot = 0; slot < host->exchanges.count; slot++) {
        if (host->exchanges.items[slot]) {
            discard(host, slot);
        }
    }
    dio_array_free(&host->exchanges);
    dio_array_free(&host->queue);
    dio_pool_free(&host->pool);
}
