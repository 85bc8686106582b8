/* What the machine provides: a clock, files, preferences, pictures, and the names of keys and buttons. */
#ifndef DIORAMA_PLATFORM_H
#define DIORAMA_PLATFORM_H

#include <diorama/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Seconds on a steady clock whose zero is arbitrary. */
double dio_clock(void);

/* Writes a whole file or, on failure, leaves whatever was there. In a browser it starts a download. */
bool dio_file_write(const char *path, const void *bytes, size_t size, dio_error *error);

/* On the desktop, a number that changes whenever a file does. Zero if there is no such file, and in a
 * browser. */
uint64_t dio_file_stamp(const char *path);

/* Preferences: a few small values that last from one run to the next. `program` says whose they are; with
 * NULL, as a headless run should pass, nothing is read or kept. They live in diorama/PROGRAM.json in the
 * user's settings folder, or in a browser's localStorage. Each call reads that, and each change replaces it
 * whole or not at all, so keep them out of the frame loop. */
double dio_preference_number(const char *program, const char *key, double fallback);
bool dio_preference_set_number(const char *program, const char *key, double value, dio_error *error);

/* Free it with dio_free. NULL when it is not set, which is DIO_ERROR_NOT_FOUND, or cannot be read. Setting
 * NULL removes a key of either type. */
char *dio_preference_text(const char *program, const char *key, dio_error *error);
bool dio_preference_set_text(const char *program, const char *key, const char *text, dio_error *error);

/* 8-bit RGBA with straight alpha, top row first. */
typedef struct dio_pixels {
    uint32_t width;
    uint32_t height;
    uint8_t *rgba; /* free with dio_free */
} dio_pixels;

/* Writes a PNG as dio_file_write does. The same pixels give the same bytes. */
bool dio_png_write(const char *path, const dio_pixels *pixels, dio_error *error);

/* A key by its position on a US keyboard, whatever the layout. The values are USB HID usage codes. */
/* clang-format off */
typedef enum dio_key {
    DIO_KEY_NONE = 0,
    DIO_KEY_A = 4, DIO_KEY_B, DIO_KEY_C, DIO_KEY_D, DIO_KEY_E, DIO_KEY_F, DIO_KEY_G, DIO_KEY_H, DIO_KEY_I,
    DIO_KEY_J, DIO_KEY_K, DIO_KEY_L, DIO_KEY_M, DIO_KEY_N, DIO_KEY_O, DIO_KEY_P, DIO_KEY_Q, DIO_KEY_R,
    DIO_KEY_S, DIO_KEY_T, DIO_KEY_U, DIO_KEY_V, DIO_KEY_W, DIO_KEY_X, DIO_KEY_Y, DIO_KEY_Z,
    DIO_KEY_1 = 30, DIO_KEY_2, DIO_KEY_3, DIO_KEY_4, DIO_KEY_5, DIO_KEY_6, DIO_KEY_7, DIO_KEY_8, DIO_KEY_9,
    DIO_KEY_0,
    DIO_KEY_ENTER = 40, DIO_KEY_ESCAPE, DIO_KEY_BACKSPACE, DIO_KEY_TAB, DIO_KEY_SPACE, DIO_KEY_MINUS,
    DIO_KEY_EQUAL, DIO_KEY_LEFT_BRACKET, DIO_KEY_RIGHT_BRACKET, DIO_KEY_BACKSLASH,
    DIO_KEY_SEMICOLON = 51, DIO_KEY_QUOTE, DIO_KEY_BACKQUOTE, DIO_KEY_COMMA, DIO_KEY_PERIOD, DIO_KEY_SLASH,
    DIO_KEY_F1 = 58, DIO_KEY_F2, DIO_KEY_F3, DIO_KEY_F4, DIO_KEY_F5, DIO_KEY_F6, DIO_KEY_F7, DIO_KEY_F8,
    DIO_KEY_F9, DIO_KEY_F10, DIO_KEY_F11, DIO_KEY_F12,
    DIO_KEY_INSERT = 73, DIO_KEY_HOME, DIO_KEY_PAGE_UP, DIO_KEY_DELETE, DIO_KEY_END, DIO_KEY_PAGE_DOWN,
    DIO_KEY_RIGHT, DIO_KEY_LEFT, DIO_KEY_DOWN, DIO_KEY_UP,
    DIO_KEY_LEFT_CONTROL = 224, DIO_KEY_LEFT_SHIFT, DIO_KEY_LEFT_ALT, DIO_KEY_LEFT_META,
    DIO_KEY_RIGHT_CONTROL, DIO_KEY_RIGHT_SHIFT, DIO_KEY_RIGHT_ALT, DIO_KEY_RIGHT_META,

    /* Mouse and gamepad buttons are keys too, so that one binding can name any of them. */
    DIO_MOUSE_LEFT = 256, DIO_MOUSE_MIDDLE, DIO_MOUSE_RIGHT,
    DIO_PAD_SOUTH = 272, DIO_PAD_EAST, DIO_PAD_WEST, DIO_PAD_NORTH, DIO_PAD_LEFT_BUMPER, DIO_PAD_RIGHT_BUMPER,
    DIO_PAD_LEFT_TRIGGER, DIO_PAD_RIGHT_TRIGGER, DIO_PAD_SELECT, DIO_PAD_START, DIO_PAD_LEFT_STICK,
    DIO_PAD_RIGHT_STICK, DIO_PAD_UP, DIO_PAD_DOWN, DIO_PAD_LEFT, DIO_PAD_RIGHT,

    DIO_KEY_LIMIT = 320
} dio_key;
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
