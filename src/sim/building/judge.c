/* The order of the checks, which decides the reason that a player is given. */
#include "sim/building/site.h"

#include <string.h>

#define FARTHEST_AIM_METRES 1e4f /* so that snapping stays within whole numbers */
#define MOST_IN_A_CHUNK 2048     /* which bounds the size of its frame */

const char *dio_refusal_text(dio_refusal refusal) {
    static const char *const TEXTS[DIO_REFUSAL_COUNT] = {
        [DIO_ALLOWED] = "",
        [DIO_REFUSED_KIND] = "That is not something you can build with.",
        [DIO_REFUSED_NUMBERS] = "That is not a place.",
        [DIO_REFUSED_BRUSH] = "A brush has a size from 1 to 3, and flattening needs 2 or more.",
        [DIO_REFUSED_BUDGET] = "You have used all your pieces.",
        [DIO_REFUSED_SECOND_DEED] = "You already have a plot.",
        [DIO_REFUSED_REACH] = "That is out of reach.",
        [DIO_REFUSED_BOUNDS] = "That is past the edge of the land.",
        [DIO_REFUSED_LOCKED] = "This ground is protected.",
        [DIO_REFUSED_PLOT] = "This is someone else's plot.",
        [DIO_REFUSED_OTHERS_PIECES] = "Someone else has built here.",
        [DIO_REFUSED_UNLOADED] = "The ground here has not loaded.",
        [DIO_REFUSED_CROWDED] = "This part of the land holds all the pieces that it can.",
        [DIO_REFUSED_HEADROOM] = "That is too high above the ground.",
        [DIO_REFUSED_EDGE] = "That edge already has a panel.",
        [DIO_REFUSED_ROOF] = "That does not meet the roof beside it. Try turning it.",
        [DIO_REFUSED_OVERLAP] = "Something is in the way.",
        [DIO_REFUSED_UNDER_PIECE] = "Something stands on that ground.",
        [DIO_REFUSED_NO_CHANGE] = "That would change nothing.",
        [DIO_REFUSED_NOTHING_THERE] = "There is nothing there to take down.",
    };
    return (uint32_t)refusal < DIO_REFUSAL_COUNT ? TEXTS[refusal] : "";
}

static bool others_built_in(const dio_site *site, const dio_author *author, dio_bounds plot) {
    dio_nearby_each (near, site, dio_bounds_center(plot), DIO_SITE_TILES) {
        if (near.prop->owner && near.prop->owner != author->id &&
            dio_footprints_cross(plot, dio_prop_bounds(site->plan, near.prop), DIO_TOUCH_METRES)) {
            return true;
        }
    }
    return false;
}

static dio_refusal judge_building(const dio_site *site, const dio_author *author, const dio_edit *edit,
                                  dio_prop *piece) {
    if (edit->kind >= site->plan->kind_count || site->plan->kinds[edit->kind].snap == DIO_SNAP_NEVER) {
        return DIO_REFUSED_KIND;
    }
    if (!(fabsf(edit->x) + fabsf(edit->z) + fabsf(edit->turn) < FARTHEST_AIM_METRES) ||
        (edit->has_height && !isfinite(edit->height))) {
        return DIO_REFUSED_NUMBERS;
    }
    *piece = dio_piece_pose(site, edit, NULL);
    piece->owner = author->id;
    bool deed = site->plan->kinds[edit->kind].role == DIO_ROLE_DEED;
    if (author->pieces >= DIO_MAX_PIECES || (deed && author->deeds > 0)) {
        return author->pieces >= DIO_MAX_PIECES ? DIO_REFUSED_BUDGET : DIO_REFUSED_SECOND_DEED;
    }
    if (!dio_within_reach(author, piece->position.x, piece->position.z)) {
        return DIO_REFUSED_REACH;
    }
    dio_bounds area = deed ? dio_plot_bounds(piece->position) : dio_prop_bounds(site->plan, piece);
    dio_refusal refusal = dio_site_permits(site, author, area, false);
    if (refusal) {
        return refusal;
    }
    if (deed && others_built_in(site, author, area)) {
        return DIO_REFUSED_OTHERS_PIECES;
    }
    if (!dio_site_loaded(site, piece->position.x, piece->position.z)) {
        return DIO_REFUSED_UNLOADED;
    }
    bool crowded = dio_site_chunk(site, piece->position.x, piece->position.z)->prop_count >= MOST_IN_A_CHUNK;
    return crowded ? DIO_REFUSED_CROWDED : dio_piece_fits(site, piece);
}

static dio_refusal judge_demolition(const dio_site *site, const dio_author *author, const dio_edit *edit,
                                    dio_prop *piece) {
    dio_nearby_each (near, site, author->feet, DIO_SITE_TILES) {
        if (strncmp(near.prop->id, edit->id, sizeof edit->id) != 0) {
            continue;
        }
        *piece = *near.prop;
        dio_bounds box = dio_prop_bounds(site->plan, piece);
        if (!dio_within_reach(author, fmin(fmax(author->feet.x, box.min.x), box.max.x),
                              fmin(fmax(author->feet.z, box.min.z), box.max.z))) {
            return DIO_REFUSED_REACH;
        }
        if (dio_prop_is_authored(piece)) {
            return DIO_REFUSED_LOCKED;
        }
        dio_refusal refusal = dio_site_permits(site, author, box, true);
        return refusal || dio_site_loaded(site, piece->position.x, piece->position.z) ? refusal
                                                                                      : DIO_REFUSED_UNLOADED;
    }
    return DIO_REFUSED_NOTHING_THERE;
}

dio_ruling dio_site_judge(const dio_site *site, const dio_author *author, const dio_edit *edit) {
    dio_ruling ruling = {0};
    ruling.refusal = edit->tool == DIO_TOOL_BUILD      ? judge_building(site, author, edit, &ruling.piece)
                     : edit->tool == DIO_TOOL_DEMOLISH ? judge_demolition(site, author, edit, &ruling.piece)
                                                       : dio_judge_earthwork(site, author, edit, &ruling);
    return ruling;
}

dio_ruling dio_edit_judge(const dio_land *land, const dio_author *author, const dio_edit *edit) {
    dio_site site = dio_site_of(land);
    return dio_site_judge(&site, author, edit);
}
