/* The program behind `mount`. */
#include "bindings.h"

int main(int argc, char **argv) {
    return dio_run(
        &(dio_app_desc){.argc = argc, .argv = argv, .start = js_start, .update = js_update, .stop = js_stop});
}
