/* A page fetches a subset of the typeface, from beside its scripts, when it first has an interface. */
#include "ui/fonts.h"

dio_bytes dio_typeface(dio_assets *assets, bool bold, dio_data *file) {
    *file = dio_data_open(assets, bold ? "dio:Inter-Bold.otf" : "dio:Inter-Medium.otf");
    return (dio_bytes){0};
}
