/* The host's methods, as requests. */
#include "app/host/host.h"

#include <stdio.h>

static dio_json_writer begin_params(void) {
    dio_json_writer params = {0};
    dio_json_open(&params, NULL, '{');
    return params;
}

static dio_call ask_with(dio_host *host, dio_host_request request, dio_json_writer *params) {
    dio_json_close(params, '}');
    request.call.params = dio_buffer_text(&params->out);
    dio_call call = params->out.failed ? (dio_call){0} : dio_host_ask(host, &request);
    dio_buffer_free(&params->out);
    return call;
}

static dio_call ask_shelf(dio_host *host, dio_shelf shelf, const char *verb, const char *key,
                          const char *value, uint64_t version) {
    char method[32];
    snprintf(method, sizeof method, "%s.%s", shelf == DIO_SHELF_GAME_DATA ? "gameData" : "saves", verb);
    dio_json_writer params = begin_params();
    if (key) {
        dio_json_write_string(&params, "key", key);
    }
    if (value) {
        dio_json_write_raw(&params, "value", value);
    }
    if (version != DIO_ANY_VERSION) {
        dio_json_write_number(&params, "ifVersion", (double)version);
    }
    return ask_with(host, (dio_host_request){{method}, .value = value}, &params);
}

dio_call dio_host_get(dio_host *host, dio_shelf shelf, const char *key) {
    return ask_shelf(host, shelf, "get", key, NULL, DIO_ANY_VERSION);
}

dio_call dio_host_set(dio_host *host, dio_shelf shelf, const char *key, const char *json) {
    return dio_host_set_if(host, shelf, key, json, DIO_ANY_VERSION);
}

dio_call dio_host_set_if(dio_host *host, dio_shelf shelf, const char *key, const char *json,
                         uint64_t version) {
    /* NULL is what dio_json_finish gives when memory is out, and must not erase a save. */
    return json ? ask_shelf(host, shelf, "set", key, json, version)
                : dio_host_refuse(host, "set", "there is no value to save");
}

dio_call dio_host_delete(dio_host *host, dio_shelf shelf, const char *key) {
    return ask_shelf(host, shelf, "delete", key, NULL, DIO_ANY_VERSION);
}

dio_call dio_host_list(dio_host *host, dio_shelf shelf) {
    return ask_shelf(host, shelf, "list", NULL, NULL, DIO_ANY_VERSION);
}

dio_call dio_host_complete(dio_host *host, const char *prompt, uint32_t max_tokens) {
    dio_json_writer params = begin_params();
    dio_json_write_string(&params, "prompt", prompt);
    if (max_tokens) {
        dio_json_write_number(&params, "maxTokens", max_tokens);
    }
    return ask_with(host, (dio_host_request){{"ai.complete"}, .text_key = "text"}, &params);
}

dio_call dio_host_realtime_token(dio_host *host, const char *purpose) {
    static const dio_host_request REQUEST = {{"realtime.getToken"},
                                             .text_key = "token",
                                             .capability = "realtime",
                                             .lacking = "REALTIME_UNAVAILABLE"};
    dio_json_writer params = begin_params();
    if (purpose) {
        dio_json_write_string(&params, "purpose", purpose);
    }
    return ask_with(host, REQUEST, &params);
}

dio_call dio_host_call(dio_host *host, const dio_call_desc *desc) {
    return desc->method && *desc->method ? dio_host_ask(host, &(dio_host_request){*desc})
                                         : dio_host_refuse(host, "call", "a call needs a method");
}
