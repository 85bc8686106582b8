#include "verbs.h"

int main(int argc, char **argv) {
    return verb_edit(argc, argv);
}
