/* Colours that the view derives from the codex, which it never changes. */
#ifndef FACTORY_PALETTE_H
#define FACTORY_PALETTE_H

#include "codex.h"

/* The colour itself, or the same hue lifted until it shows on a belt. */
dio_color palette_readable(dio_color color);

/* The colour of what the recipe makes. For CODEX_NONE, a fuel or something too dark to glow, it is that of
 * the machine's kind. */
dio_color palette_accent(const codex *book, const machine_def *machine, uint8_t recipe);

/* With its first recipe. */
dio_color palette_first_accent(const codex *book, const machine_def *machine);

#endif
