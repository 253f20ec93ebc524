#include "core/parallel.h"

#include "core/memory.h"
#include "platform/resources.h"
#include "platform/threads.h"

typedef struct {
    const ParallelJob *job;
    Lock lock;
    bool *is_done;
    int started, finished;
    bool is_stopped;
} ParallelProgress;

static void take_work(void *context) {
    ParallelProgress *progress = context;
    const ParallelJob *job = progress->job;
    lock_take(&progress->lock);
    while (!progress->is_stopped && progress->started < job->count) {
        int index = progress->started++;
        lock_release(&progress->lock);
        job->work(job->context, index);
        lock_take(&progress->lock);
        progress->is_done[index] = true;
        for (; progress->is_done[progress->finished]; progress->finished++)
            progress->is_stopped |= job->finish && !job->finish(job->context, progress->finished);
    }
    lock_release(&progress->lock);
}

void parallel_run(const ParallelJob *job) {
    int wanted = job->threads ? job->threads : resources_core_count();
    int others = (wanted < job->count ? wanted : job->count) - 1;
    ParallelProgress progress = {job, .is_done = memory_zeroed((size_t)job->count + 1, 1)};
    Thread *threads = memory_zeroed((size_t)wanted, sizeof *threads);
    // A thread that cannot start leaves its share to the rest.
    for (int i = 0; i < others; i++)
        thread_start(&threads[i], take_work, &progress);
    take_work(&progress);
    for (int i = 0; i < others; i++)
        thread_join(&threads[i]);
    lock_destroy(&progress.lock);
    free(threads);
    free(progress.is_done);
}
