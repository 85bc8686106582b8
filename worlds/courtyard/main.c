#include "courtyard.h"

int main(int argc, char **argv) {
    static courtyard c; /* in a browser, the app outlives this call */
    dio_app_desc desc = courtyard_app(&c);
    desc.argc = argc;
    desc.argv = argv;
    return dio_run(&desc);
}
