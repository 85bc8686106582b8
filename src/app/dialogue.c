/* The queue of a conversation's lines. */
#include <diorama/dialogue.h>

#include "base/arena.h"
#include "base/memory.h"

typedef struct queued_line {
    struct queued_line *next;
    dio_arena texts;
    dio_dialogue_turn turn;
} queued_line;

struct dio_dialogue {
    dio_app *app;
    dio_dialogue_desc desc;
    queued_line *first;
    queued_line *last;
    bool holds_actions;
};

dio_dialogue *dio_dialogue_create(dio_app *app, const dio_dialogue_desc *desc, dio_error *error) {
    if (!desc->renderer) {
        dio_fail(error, DIO_ERROR_ARGUMENT, "a dialogue needs a renderer: your own, or dio_dialogue_box");
        return NULL;
    }
    dio_dialogue *dialogue = dio_copy(&(dio_dialogue){app, *desc}, sizeof *dialogue);
    if (!dialogue) {
        dio_fail_memory(error);
    }
    return dialogue;
}

void dio_dialogue_destroy(dio_dialogue *dialogue) {
    if (dialogue) {
        dio_dialogue_clear(dialogue);
        dio_free(dialogue);
    }
}

static void free_line(queued_line *queued) {
    dio_arena_free(&queued->texts);
    dio_free(queued);
}

static queued_line *take_first(dio_dialogue *dialogue) {
    queued_line *queued = dialogue->first;
    dialogue->first = queued->next;
    return queued;
}

/* Only at a change, so that the game may turn its actions off for reasons of its own. */
static void hold_actions(dio_dialogue *dialogue, bool hold) {
    if (dialogue->desc.actions && hold != dialogue->holds_actions) {
        dio_actions_set_enabled(dialogue->desc.actions, !hold);
    }
    dialogue->holds_actions = hold;
}

bool dio_dialogue_say(dio_dialogue *dialogue, const dio_dialogue_line *line) {
    queued_line *queued = dio_new(queued_line);
    if (!queued) {
        return false;
    }
    dio_dialogue_turn *turn = &queued->turn;
    turn->line.speaker = dio_arena_string(&queued->texts, line->speaker ? line->speaker : "");
    turn->line.text = dio_arena_string(&queued->texts, line->text ? line->text : "");
    turn->line.tag = line->tag;
    for (uint32_t i = 0; i < DIO_MAX_CHOICES && line->choices[i]; i++) {
        turn->line.choices[turn->choice_count++] = dio_arena_string(&queued->texts, line->choices[i]);
    }
    if (queued->texts.failed) {
        free_line(queued);
        return false;
    }
    *(dialogue->first ? &dialogue->last->next : &dialogue->first) = queued;
    dialogue->last = queued;
    return true;
}

void dio_dialogue_update(dio_dialogue *dialogue, float seconds) {
    if (!dialogue->first) {
        return;
    }
    const dio_dialogue_desc *desc = &dialogue->desc;
    dio_dialogue_turn *turn = &dialogue->first->turn;
    int choice = desc->renderer(desc->user, dialogue->app, turn);
    turn->seconds += seconds;
    if (choice >= 0 && (uint32_t)choice < DIO_MAX(turn->choice_count, 1)) {
        queued_line *answered = take_first(dialogue);
        if (desc->answered) {
            desc->answered(desc->user, dialogue, &answered->turn.line, (uint32_t)choice);
        }
        free_line(answered);
    }
    hold_actions(dialogue, dio_dialogue_active(dialogue));
}

bool dio_dialogue_active(const dio_dialogue *dialogue) {
    return dialogue->first != NULL;
}

void dio_dialogue_clear(dio_dialogue *dialogue) {
    while (dialogue->first) {
        free_line(take_first(dialogue));
    }
    hold_actions(dialogue, false);
}
