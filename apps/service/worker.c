#include "service/worker.h"

#include "service/basics.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct job_list {
    job *first, *last;
} job_list;

struct worker {
    worker_setup setup;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t posted;
    job_list waiting, done;
    bool is_stopping;
};

static void append(job_list *list, job_list more) {
    *(list->first ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

static void *run(void *user) {
    worker *self = user;
    pthread_mutex_lock(&self->lock);
    while (self->waiting.first || !self->is_stopping) {
        if (!self->waiting.first) {
            pthread_cond_wait(&self->posted, &self->lock);
            continue;
        }
        const job_list taken = {self->waiting.first,
                                self->setup.takes_groups ? self->waiting.last : self->waiting.first};
        self->waiting.first = taken.last->next;
        taken.last->next = NULL;
        pthread_mutex_unlock(&self->lock);
        self->setup.work(self->setup.user, taken.first);
        pthread_mutex_lock(&self->lock);
        append(&self->done, taken);
        pthread_mutex_unlock(&self->lock);
        self->setup.wake(self->setup.wake_user);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

worker *worker_start(const worker_setup *setup) {
    worker *self = must(calloc(1, sizeof *self));
    self->setup = *setup;
    // Each of these fails only for lack of the system's resources.
    const bool is_started = pthread_mutex_init(&self->lock, NULL) == 0 && pthread_cond_init(&self->posted, NULL) == 0 &&
                            pthread_create(&self->thread, NULL, run, self) == 0;
    if (!is_started)
        free(self);
    return must(is_started ? self : NULL);
}

void worker_post(worker *self, job *posted) {
    posted->next = NULL;
    pthread_mutex_lock(&self->lock);
    append(&self->waiting, (job_list){posted, posted});
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->posted);
}

bool worker_withdraw(worker *self, const job *posted) {
    pthread_mutex_lock(&self->lock);
    job *before = NULL, *found = self->waiting.first;
    for (; found && found != posted; found = found->next)
        before = found;
    if (found)
        *(before ? &before->next : &self->waiting.first) = found->next;
    if (found && !found->next)
        self->waiting.last = before;
    pthread_mutex_unlock(&self->lock);
    return found;
}

job *worker_collect(worker *self) {
    pthread_mutex_lock(&self->lock);
    job *first = self->done.first;
    self->done.first = NULL;
    pthread_mutex_unlock(&self->lock);
    return first;
}

job *worker_stop(worker *self) {
    if (!self)
        return NULL;
    pthread_mutex_lock(&self->lock);
    self->is_stopping = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->posted);
    pthread_join(self->thread, NULL);
    job *first = self->done.first;
    pthread_cond_destroy(&self->posted);
    pthread_mutex_destroy(&self->lock);
    free(self);
    return first;
}
