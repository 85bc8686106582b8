/* The typeface is compiled in, from the files that the build found. */
#include "ui/fonts.h"

#define EMBED(name, path)                                                                                    \
    extern const uint8_t name[], name##_END[];                                                               \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n" #name "_END:\n.popsection")

EMBED(DIO_TYPEFACE_REGULAR, DIO_FONT_FOLDER "/Inter-Medium.otf");
EMBED(DIO_TYPEFACE_BOLD, DIO_FONT_FOLDER "/Inter-Bold.otf");

static dio_bytes between(const uint8_t *start, const uint8_t *end) {
    return (dio_bytes){start, (uintptr_t)end - (uintptr_t)start};
}

dio_bytes dio_typeface(dio_assets *assets, bool bold, dio_data *file) {
    (void)assets;
    *file = (dio_data){0};
    return bold ? between(DIO_TYPEFACE_BOLD, DIO_TYPEFACE_BOLD_END)
                : between(DIO_TYPEFACE_REGULAR, DIO_TYPEFACE_REGULAR_END);
}
