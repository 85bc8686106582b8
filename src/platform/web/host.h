/* What the page does for the program. library.js forwards each call to the host in web/src/host.js. */
#ifndef DIO_PLATFORM_WEB_HOST_H
#define DIO_PLATFORM_WEB_HOST_H

#include "platform/draco.h"
#include "platform/window.h"

/* Marks a function that the host calls. */
#define DIO_WEB_EXPORT __attribute__((used, visibility("default")))

void dio_host_log(void *user, dio_severity severity, const char *message);
void dio_host_download(const char *name, const void *bytes, size_t size);

/* A width of zero follows the canvas's size on the page. */
bool dio_host_open(uint32_t width, uint32_t height);
uint32_t dio_host_size(int axis);
bool dio_host_poll(dio_event *event);
/* Makes deleting any GL object that exists now do nothing. */
void dio_host_forget_objects(void);
void dio_host_want_lock(bool wanted);
void dio_host_set_fullscreen(bool fullscreen);
bool dio_host_fullscreen(void);
float dio_host_pixel_ratio(void);
bool dio_host_prefers_touch(void);
void dio_host_want_text(bool wanted);
void dio_host_want_shortcuts(void);
void dio_host_hold_close(bool held);
void dio_host_copy_text(const char *text);
bool dio_host_dropped_file(char *name, size_t size);

/* Shows lines of "name\tvalue" over the canvas, or with NULL hides them. */
void dio_host_show_statistics(const char *lines);

/* Each later calls back with its `request`, unless that has been cancelled. */
void dio_host_fetch(void *request, const char *path, const char *reference, size_t limit);
void dio_host_decode(void *request, const void *bytes, size_t size);
void dio_host_draw_svg(void *request, const void *text, size_t size, uint8_t *rgba, uint32_t width,
                       uint32_t height);
void dio_host_cancel(void *request);
void dio_host_free_bitmap(uint32_t bitmap);
uint32_t dio_host_stamp(const char *path, const char *reference);
bool dio_host_is_live(void);

#endif
