#include "town.h"

int main(int argc, char **argv) {
    static town t; /* in a browser, the app outlives main */
    dio_app_desc desc = town_app(&t);
    desc.argc = argc;
    desc.argv = argv;
    return dio_run(&desc);
}
