/* The keyboard. */
#include "editor/view/view.h"

#include "base/jobs.h"
#include "scene/camera.h"

#define FINE_SHARE 0.1 /* of a step, with Shift */

/* The world's axis that lies nearest to a level direction. */
static dio_vec3 nearest_axis(dio_vec3 way) {
    return fabsf(way.x) > fabsf(way.z) ? (dio_vec3){copysignf(1, way.x), 0, 0}
                                       : (dio_vec3){0, 0, copysignf(1, way.z)};
}

/* False for a key that is not a nudge. */
static bool nudge(dio_editor *editor, dio_keystroke stroke) {
    dio_key key = stroke.key;
    double share = stroke.modifiers & DIO_MODIFIER_SHIFT ? FINE_SHARE : 1;
    dio_vec3 right = nearest_axis(dio_camera_basis_of(dio_scene_camera(editor->scene), 1).right);
    dio_vec3 way = dio_vec3_scale(right, (float)((key == DIO_KEY_RIGHT) - (key == DIO_KEY_LEFT)));
    way = dio_vec3_add_scaled(way, (dio_vec3){right.z, 0, -right.x},
                              (float)((key == DIO_KEY_UP) - (key == DIO_KEY_DOWN)));
    way.y = (float)((key == DIO_KEY_PAGE_UP) - (key == DIO_KEY_PAGE_DOWN));
    int turns = (key == DIO_KEY_LEFT_BRACKET) - (key == DIO_KEY_RIGHT_BRACKET);
    float grown = 1 + (float)(share * editor->snaps[DIO_TOOL_SCALE]);
    float growth = key == DIO_KEY_EQUAL ? grown - 1 : key == DIO_KEY_MINUS ? 1 / grown - 1 : 0;
    dio_motion motion = {dio_vec3_widen(dio_vec3_scale(way, (float)(share * editor->snaps[DIO_TOOL_MOVE]))),
                         dio_unit_axis(1),
                         (float)(turns * share * editor->snaps[DIO_TOOL_ROTATE]) * DIO_DEGREES,
                         {growth, growth, growth}};
    if (dio_vec3_length(way) == 0 && turns == 0 && growth == 0) {
        return false;
    }
    if (editor->armed != DIO_NONE && turns != 0) {
        editor->ghost_yaw = dio_wrap_angle(editor->ghost_yaw + motion.angle);
    } else if (dio_editor_take_hold(editor)) {
        dio_editor_move_held(editor, dio_editor_primary(editor)->world.position, &motion, "Nudge");
    }
    return true;
}

static void run_command(dio_editor *editor, dio_keystroke stroke) {
    static void (*const COMMANDS[DIO_KEY_Z + 1])(dio_editor *) = {
        [DIO_KEY_A] = dio_editor_select_all,  [DIO_KEY_D] = dio_editor_duplicate,
        [DIO_KEY_P] = dio_editor_toggle_play, [DIO_KEY_Q] = dio_editor_ask_to_quit,
        [DIO_KEY_S] = dio_editor_save,
    };
    dio_key key = stroke.letter;
    if (key == DIO_KEY_Y || key == DIO_KEY_Z) {
        (key == DIO_KEY_Y || (stroke.modifiers & DIO_MODIFIER_SHIFT) ? dio_editor_redo
                                                                     : dio_editor_undo)(editor);
    } else if (key <= DIO_KEY_Z && COMMANDS[key] && !stroke.repeat && (DIO_CAN_BLOCK || key != DIO_KEY_Q)) {
        COMMANDS[key](editor);
    }
}

static void escape(dio_editor *editor) {
    if (editor->helping) {
        editor->helping = false;
    } else if (editor->armed != DIO_NONE) {
        dio_view_arm(editor, DIO_NONE);
    } else {
        dio_editor_deselect(editor);
    }
}

static void run_key(dio_editor *editor, dio_key key) {
    dio_tool tool = key == DIO_KEY_W   ? DIO_TOOL_MOVE
                    : key == DIO_KEY_E ? DIO_TOOL_ROTATE
                    : key == DIO_KEY_R ? DIO_TOOL_SCALE
                                       : DIO_TOOLS;
    if (tool != DIO_TOOLS) {
        editor->tool = tool;
        dio_view_arm(editor, DIO_NONE);
    } else if (key == DIO_KEY_DELETE || key == DIO_KEY_BACKSPACE) {
        dio_editor_delete(editor);
    } else if (key == DIO_KEY_F) {
        dio_view_frame(editor);
    } else if (key == DIO_KEY_END) {
        dio_view_drop(editor);
    } else if (key == DIO_KEY_ESCAPE) {
        escape(editor);
    }
    editor->own_axes ^= key == DIO_KEY_X;
    editor->snapping ^= key == DIO_KEY_G;
    editor->outlines ^= key == DIO_KEY_C;
    editor->helping ^= key == DIO_KEY_F1;
    editor->renaming |= key == DIO_KEY_F2;
}

void dio_editor_read_keys(dio_editor *editor) {
    bool flying =
        dio_key_down(editor->app, DIO_MOUSE_RIGHT) || dio_key_released(editor->app, DIO_MOUSE_RIGHT);
    for (dio_keystroke stroke; !editor->question && dio_ui_next_key(editor->ui, &stroke);) {
        bool command = stroke.modifiers & DIO_MODIFIER_COMMAND;
        if (editor->playing) {
            if (!stroke.repeat && (stroke.key == DIO_KEY_ESCAPE || (command && stroke.letter == DIO_KEY_P))) {
                dio_editor_toggle_play(editor);
            }
        } else if (editor->drag.active) {
            if (stroke.key == DIO_KEY_ESCAPE) {
                dio_drag_end(editor, false);
                editor->pressing = false;
            }
        } else if (!flying) {
            editor->history.open &= stroke.repeat; /* a held key makes one edit */
            if (command) {
                run_command(editor, stroke);
            } else if (!nudge(editor, stroke) && !stroke.repeat) {
                run_key(editor, stroke.key);
            }
        }
    }
}
