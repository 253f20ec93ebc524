// Only in the shared library, whose host is not beside the levels and the importer.
#include "core/file.h"
#include "platform/host.h"

enum { DEEPEST_FOLDER = 3 }; // such as lib/x86_64-linux-gnu

__attribute__((constructor)) static void find_files(void) {
    Path prefix = paths_beside(host_own_file().text, "..");
    for (int depth = 1;
         depth < DEEPEST_FOLDER && !file_is_folder(paths_join(prefix.text, "share/korokoro").text);
         depth++)
        prefix = paths_join(prefix.text, "..");
    paths_stand_in_for(paths_join(paths_resolved(prefix.text).text, "bin/korokoro-sim"));
}
