/* Linked into each of the manual's programs, to tell what it would keep quiet about: its log and its leaks.
 */
#include <diorama/base.h>

#include <stdio.h>

static void print_message(void *user, dio_severity severity, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", dio_severity_name(severity), message);
}

__attribute__((constructor)) static void hear_the_log(void) {
    dio_set_log(print_message, NULL);
}

/* The sanitizer passes over whatever a static variable still points to. */
__attribute__((destructor)) static void count_live_bytes(void) {
    if (dio_memory_get_stats().live_bytes != 0) {
        dio_log(DIO_ERROR, "%zu bytes are still allocated", dio_memory_get_stats().live_bytes);
    }
}
