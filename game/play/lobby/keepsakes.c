#include "play/lobby/keepsakes.h"

#include "core/saved_file.h"
#include "round/round.h"

Path keepsakes_path(const SaveFile *save_file, const Best *best, Keepsake keepsake) {
    static const char *const MODES[] = {"timed", "race", "free", "scored"};
    if (!save_file->path.text[0])
        return (Path){""};
    return paths_beside(save_file->path.text,
                        paths_format("keepsakes/%s-%s.%s", round_file_name_for(best->level).text,
                                     MODES[best->mode],
                                     keepsake == KEEPSAKE_REPLAY ? "replay" : "png")
                            .text);
}

void keepsakes_keep(const SaveFile *save_file, const Best *best, Keepsake keepsake, FileData data) {
    Path path = keepsakes_path(save_file, best, keepsake);
    if (path.text[0] && data.size > 0)
        saves_write_later(path.text, data.bytes, data.size);
    else if (path.text[0]) // it would pass for this best's
        saves_remove(path.text);
}

void keepsakes_list(const SaveFile *save_file, Keepsake keepsake, KeepsakeList *list) {
    list->count = 0;
    for (int best = save_file->bests.count - 1; best >= 0; best--) {
        if (file_is_regular(
                keepsakes_path(save_file, &save_file->bests.items[best], keepsake).text))
            LIST_PUSH(*list, best);
    }
}
