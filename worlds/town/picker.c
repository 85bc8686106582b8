/* The menu's page for a player's name and looks. */
#include "town.h"

#include <stdio.h>

#define SWATCH 30.0f /* points, as the next three are */
#define TALLEST_PREVIEW 240.0f
#define SHORTEST_PREVIEW 80.0f
#define REST_OF_MENU 290.0f
#define TELL_SECONDS 1.5f /* between two changes that are sent: a realm takes one a second */

dio_profile picker_looks(const town *t) {
    dio_profile profile = dio_client_self(t->session.client)->profile;
    if (t->picker.used) {
        profile.character = t->picker.chosen.character;
        profile.outfit = t->picker.chosen.outfit;
    }
    return profile;
}

static void choose(town *t, uint32_t character, uint32_t outfit) {
    picker *p = &t->picker;
    p->chosen.character = (uint8_t)(character % CHARACTERS);
    p->chosen.outfit = (uint8_t)(outfit % OUTFITS);
    p->chosen.beard = p->chosen.character == CHARACTERS - 1;
    p->used = p->unsent = true;
}

/* The tunic's colour, with a dot of the scarf's. */
static bool show_outfit(dio_ui *ui, uint32_t outfit, bool chosen) {
    dio_area space = dio_ui_space(ui, SWATCH);
    dio_area disc = {space.x + (space.width - SWATCH) / 2, space.y, SWATCH, SWATCH};
    const uint32_t *colors = DIO_FIGURE_OUTFIT_COLORS[outfit];
    dio_ui_fill(ui, disc,
                &(dio_fill){colors[0] << 8 | 0xFF, .radius = SWATCH / 2, .border = chosen ? 2.5f : 0,
                            .border_color = CREAM});
    dio_ui_fill(ui, (dio_area){disc.x + SWATCH / 3, disc.y + SWATCH / 3, SWATCH / 3, SWATCH / 3},
                &(dio_fill){colors[1] << 8 | 0xFF, .radius = SWATCH});
    return dio_ui_sense(ui, DIO_FIGURE_OUTFITS[outfit], space).clicked;
}

void picker_show(town *t, dio_ui *ui) {
    static const char *const LOOKS[CHARACTERS] = {"Tousled", "Bob", "Ponytail", "Bearded"};
    const dio_profile worn = picker_looks(t);
    uint32_t character = menu_step(t, DIO_PAD_LEFT, DIO_PAD_RIGHT, worn.character, CHARACTERS);
    uint32_t outfit = menu_step(t, DIO_PAD_UP, DIO_PAD_DOWN, worn.outfit, OUTFITS);
    float height = dio_clamp(dio_ui_size(ui).y - REST_OF_MENU, SHORTEST_PREVIEW, TALLEST_PREVIEW);
    preview_show(t, dio_ui_space(ui, height), character, outfit);
    const char *name = dio_ui_entry(ui, "Name", worn.name);
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        if (i % 2 == 0) {
            dio_ui_row(ui, 2);
        }
        character = dio_ui_option(ui, LOOKS[i], worn.character % CHARACTERS == i) ? i : character;
    }
    dio_ui_row(ui, OUTFITS);
    for (uint32_t i = 0; i < OUTFITS; i++) {
        outfit = show_outfit(ui, i, worn.outfit % OUTFITS == i) ? i : outfit;
    }
    if (name) {
        snprintf(t->picker.chosen.name, sizeof t->picker.chosen.name, "%s", name);
    }
    if (name || character != worn.character % CHARACTERS || outfit != worn.outfit % OUTFITS) {
        choose(t, character, outfit);
    }
}

void picker_update(town *t, float seconds) {
    picker *p = &t->picker;
    p->wait_seconds -= seconds;
    if (p->unsent && p->wait_seconds <= 0 && t->session.state == DIO_CLIENT_PLAYING) {
        dio_client_set_profile(t->session.client, &p->chosen);
        *p->chosen.name = 0; /* which keeps the name that the realm has, whether or not it took this one */
        p->unsent = false;
        p->wait_seconds = TELL_SECONDS;
    }
}
