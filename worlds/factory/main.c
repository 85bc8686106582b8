/* Factory: an isometric factory game, drawn from its simulation's snapshots. */
#include "game.h"

int main(int argc, char **argv) {
    static game g; /* in a browser, the app outlives this call */
    static const dio_flag FLAGS[] = {
        {"--showroom", NULL, "show every machine and item on a plinth", &g.options.showroom},
        {"--stress", "N", "N times 500 buildings and 2,000 moving items", &g.options.stress},
        {"--load", "FILE", "open an exported factory", &g.options.load},
        {"--era", "ID", "the skin to start in (default: the codex's first)", &g.options.era},
        {"--zoom", "METRES", "the height of the view, from 8 to 40", &g.options.zoom},
        {"--data", "FOLDER", "another folder with codex.json, models/ and the rest", &g.options.data},
        {0},
    };
    dio_app_desc desc = game_app(&g);
    desc.argc = argc;
    desc.argv = argv;
    desc.usage = "dio run factory [OPTIONS]";
    desc.about = "Build a factory that refines video. Pick a machine from the bar and click to place it, or "
                 "drag to lay\n"
                 "belts. R turns, Q copies, X removes, and the wheel and the right button move the view.";
    desc.flags = FLAGS;
    return dio_run(&desc);
}
