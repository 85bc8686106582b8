#include "map/generate/names.h"

#include "base/text.h"

#include <stdio.h>

enum {
    NAME_BYTES = 32,
    SHORTEST_NAME = 4,
    LONGEST_NAME = 12,
    TRIES_PER_SYLLABLE = 6
};

/* Each list is of words separated by spaces. A name is an onset and a vowel, then links and vowels, and
 * last a link and an ending; or, if the ending starts with a consonant, a coda instead of that link. */
typedef struct tongue {
    const char *onsets;
    const char *vowels;
    const char *links;
    const char *codas;
    const char *endings[MAP_NAME_KINDS];
} tongue;

static const tongue TONGUES[] = {
    {"b br c cr d f g gr h l m n p r s st t th w wh",
     "a a e e i o o ea",
     "l ll m n r rr v d th st nd",
     "l n r m s th d ck ll",
     {"ton ford wick by ham mere stead ley bury well den ing", "land mark shire wold march dale",
      "el en ow ey er on"}},
    {"b c d f l m n p r s t v v l c",
     "a a e e i o ia",
     "l ll r n v s nt nd st m rr c",
     "l n r s",
     {"a o ina ello ona enza ano era etta ia aro ente", "ia ania oria ena essa ara", "o a ino era one is"}},
    {"b d dr f g h hr k r s sk sv t th v j",
     "a e i o u ei au",
     "l r n v k nd rn ld g st",
     "l r n m g k rn ld",
     {"vik heim stad dal nes holm by fors und ang sund vang", "gard mark land heim rike",
      "a en ar ir ur el"}},
    {"b d h j k kh m n q r s sh t z",
     "a a a i u e ai",
     "b d h m r s sh z hr dd l n",
     "r l n m sh z",
     {"abad ah an ir un ar iya esh at kand zar im", "istan ar ath iyah an esh", "ah ir un ad il am"}},
    {"b br d dr g k kr l m p r s st v vl z",
     "a e i o o u",
     "l r v n d z sl br m t",
     "l r n v s z",
     {"ov grad ava ice in ets gor ovo any mir ino pol", "ia ova esk avia ina ania", "a na ava ina or el"}},
    {"c d f g gl l ll m n r s t th br",
     "a e i y ae o ai",
     "l r n th dr w v nn ss ll",
     "l n r th s",
     {"wen dor eth ion mor ach lyn ith ryn oc aran dun", "ion iel eth or ynd ael", "in wy ach eth on ir"}},
    {"h k m n r s sh t y ts ch w",
     "a a e i o o u",
     "k m n r s sh t z g d w",
     "n",
     {"ara ami oto ino awa ume ado ise aki uno ori ata", "ato umi ane oshi eki ora", "a o i ai e u"}},
};

static const char *const UNWANTED[] = {
    "anal",  "anus", "arse", "bich", "cock", "coon", "crap", "cum",  "cunt", "dick", "dik",   "dyke", "fag",
    "fart",  "fock", "fok",  "gook", "hore", "jap",  "fuck", "fuk",  "homo", "kike", "kok",   "kum",  "kunt",
    "moron", "nazi", "negr", "nig",  "paki", "peni", "pis",  "porn", "puss", "rape", "semen", "sex",  "shat",
    "shit",  "slut", "spic", "suck", "tit",  "turd", "twat", "vagi", "wank", "whor"};

static bool is_vowel(char letter) {
    return letter && strchr("aeiouyAEIOU", letter) != NULL;
}

bool dio_map_is_pronounceable(const char *name) {
    int vowels = 0;
    int consonants = 0;
    bool voiced = false;
    for (const char *letter = name; *letter; letter++) {
        vowels = is_vowel(*letter) ? vowels + 1 : 0;
        consonants = is_vowel(*letter) ? 0 : consonants + 1;
        voiced |= vowels > 0;
        int lower = *letter | ' ';
        if (lower < 'a' || lower > 'z' || vowels > 2 || consonants > 3) {
            return false;
        }
        for (size_t i = 0; i < DIO_COUNT(UNWANTED); i++) {
            if (UNWANTED[i][0] == lower && dio_text_starts_folded(letter, UNWANTED[i])) {
                return false;
            }
        }
    }
    return voiced;
}

/* The start of a word picked from a list. */
static const char *pick(dio_splitmix *random, const char *list) {
    uint32_t count = 1;
    for (const char *c = list; *c; c++) {
        count += *c == ' ';
    }
    for (uint32_t skip = dio_splitmix_below(random, count); skip > 0; list++) {
        skip -= *list == ' ';
    }
    return list;
}

static void append_word(char *name, const char *word) {
    size_t length = strlen(name);
    snprintf(name + length, NAME_BYTES - length, "%.*s", (int)strcspn(word, " "), word);
}

static void compose(char *name, dio_splitmix *random, const tongue *speech, map_name_kind kind,
                    int syllables) {
    name[0] = 0;
    for (int syllable = 0; syllable < syllables; syllable++) {
        append_word(name, pick(random, syllable == 0 ? speech->onsets : speech->links));
        append_word(name, pick(random, speech->vowels));
    }
    const char *ending = pick(random, speech->endings[kind]);
    append_word(name, pick(random, is_vowel(*ending) ? speech->links : speech->codas));
    append_word(name, ending);
    name[0] = (char)(name[0] - 'a' + 'A');
}

const char *dio_map_name(map_namer *namer, uint32_t realm, map_name_kind kind) {
    const tongue *speech = &TONGUES[(namer->first_tongue + realm) % DIO_COUNT(TONGUES)];
    char name[NAME_BYTES];
    for (int tries = 0;; tries++) {
        /* Short names come first, and longer ones as those run out. */
        int syllables = 1 + (dio_splitmix_below(&namer->random, 4) == 0) + tries / TRIES_PER_SYLLABLE % 2;
        compose(name, &namer->random, speech, kind, syllables);
        size_t length = strlen(name);
        if (length >= SHORTEST_NAME && length <= LONGEST_NAME && dio_map_is_pronounceable(name) &&
            !dio_map_get(&namer->taken, dio_hash_string(name), NULL)) {
            break;
        }
    }
    namer->arena->failed |= !dio_map_put(&namer->taken, dio_hash_string(name), 0);
    const char *kept = dio_arena_string(namer->arena, name);
    return kept ? kept : "";
}
