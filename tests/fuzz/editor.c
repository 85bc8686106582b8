/* The editor changes a file as text, and so reads JSON a second time, in a way of its own. */
#include "fuzz/target.h"

#include "base/hash.h"
#include "support/editor.h"

static const char SCENE[] =
    "{ 'schemaVersion': 1, 'note': 'caf\xC3\xA9 \\'}]',\n"
    "  'entities': [\n"
    "    { 'id': 'crate', 'transform': { 'position': { 'y': 0.50, 'x': -2 } }, 'primitive': { 'kind': 'box' "
    "} },\n"
    "    "
    "{'id':'lid','parent':'crate','transform':{'position':[0,1,0],'rotation':[0,0,0,1],'scale':[1,2,1]},\n"
    "     "
    "'primitive':{'kind':'sphere'},'collider':{'shape':{'kind':'sphere','radius':1}},'data':{'a':[1e2]}}\n"
    "  ],\n"
    "  'lights': [{ 'id': 'lamp', 'kind': 'spot', 'position': [0, 3, 0], 'target': [1, 0, 0] }]\n"
    "}\n";

static test_desk *desk;

static void edit_and_undo(dio_editor *editor) {
    uint64_t original = dio_hash_string(dio_buffer_text(&editor->sheet.text));
    int edits = 0;
    for (uint32_t item = 0; item < DIO_MIN(editor->sheet.count, 3); item++, edits += 3) {
        dio_editor_choose(editor, item, false);
        test_steps(desk->app, 1); /* which inspects it */
        if (dio_editor_take_hold(editor)) {
            dio_editor_move_held(editor, (dio_dvec3){0}, &(dio_motion){{1, 0, 0}, {0, 1, 0}, 1}, "Move");
        }
        editor->history.open = false;
        dio_item_set(editor, &editor->sheet.items[item], "data.a.b", item == 0 ? "{}" : NULL);
        dio_editor_commit(editor, "Edit");
        (item == 0 ? dio_editor_duplicate : dio_editor_delete)(editor);
    }
    while (edits-- > 0) {
        dio_editor_undo(editor);
    }
    assert_int_equal(dio_hash_string(dio_buffer_text(&editor->sheet.text)), original);
}

static bool load_sheet(fuzz_trial *trial) {
    dio_assets *assets = dio_app_assets(desk->app);
    dio_level level = test_open_level(assets, (dio_level_desc){trial->path});
    dio_editor *editor = fuzz_is_ready(trial, assets, dio_level_state(assets, level))
                             ? dio_editor_open_level(desk->app, level, &trial->error)
                             : NULL;
    dio_release(assets, level);
    if (!editor) {
        return false;
    }
    desk->editor = editor;
    test_steps(desk->app, 1);
    bool opened = !desk->failed && editor->sheet.document;
    trial->error = editor->notice;
    fuzz_note_value(trial, editor->sheet.count);
    if (opened && trial->play) {
        edit_and_undo(editor);
    }
    dio_editor_close(editor);
    desk->editor = NULL;
    assert_int_equal(dio_scene_count(desk->scene), 0);
    return opened;
}

static void open_editor(void) {
    desk = test_open_desk();
    fuzz_add((fuzz_sample){"yard.json", load_sheet, FUZZ_DOCUMENT, .bytes = test_quoted(SCENE), .cases = 60});
}

static void close_editor(void) {
    test_close_desk(desk);
}

const fuzz_target FUZZ_EDITOR = {"editor", open_editor, close_editor, .keeps_an_app = true};
