/* The way to the parent frame, through host_link.library.js. */
#include "app/host/host.h"
#include "platform/web/host.h"

void dio_bridge_open(dio_host *host);
void dio_bridge_close(void);
void dio_bridge_send(dio_host *host, uint32_t slot, const char *method, const char *params,
                     float timeout_seconds);

DIO_WEB_EXPORT void dio_web_host_address(dio_host *host, bool design_mode, const char *scene);
DIO_WEB_EXPORT void dio_web_host_welcome(dio_host *host, const char *message, const char *own_locale);
DIO_WEB_EXPORT void dio_web_host_answer(dio_host *host, uint32_t slot, const char *code, const char *text);

void dio_link_open(dio_host *host) {
    dio_bridge_open(host);
}

void dio_link_close(dio_host *host) {
    (void)host;
    dio_bridge_close();
}

void dio_link_send(dio_host *host, uint32_t slot, const dio_call_desc *call) {
    dio_bridge_send(host, slot, call->method, call->params, call->timeout_seconds);
}

dio_records *dio_link_open_records(const dio_host *host, const char *name, dio_error *error) {
    (void)host;
    return dio_records_open_local(name, error);
}

void dio_web_host_address(dio_host *host, bool design_mode, const char *scene) {
    host->design_mode = design_mode;
    host->scene = scene ? dio_arena_string(&host->arena, scene) : NULL;
}

void dio_web_host_welcome(dio_host *host, const char *message, const char *own_locale) {
    dio_host_welcome(host, message, own_locale ? own_locale : "en");
}

/* Text that found no room in memory arrives as NULL. */
void dio_web_host_answer(dio_host *host, uint32_t slot, const char *code, const char *text) {
    dio_host_answer(host, slot, text ? code : "OUT_OF_MEMORY", text ? text : "out of memory");
}
