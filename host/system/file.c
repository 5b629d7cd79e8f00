#include "system/file.h"

#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static vxs_status refused(vxs_error *error, const char *path, const char *action, int number) {
    vxs_status status = number == ENOMEM ? VXS_NO_MEMORY : VXS_IO;
    return vxsi_fail_file(error, status, path, "cannot %s: %s", action, strerror(number));
}

static vxs_status measure_file(int file, const char *path, uint64_t limit, size_t *size, vxs_error *error) {
    static const char pointer[] = "version https://git-lfs.";
    struct stat facts;
    if (fstat(file, &facts))
        return refused(error, path, "read", errno);
    if (S_ISDIR(facts.st_mode))
        return vxsi_fail_file(error, VXS_IO, path, "this is a directory; name a file in it");
    if (!S_ISREG(facts.st_mode))
        return vxsi_fail_file(error, VXS_IO, path, "this is a pipe or a device; save its content as a file first");
    if (!facts.st_size)
        return vxsi_fail_file(error, VXS_CORRUPT, path, "the file is empty; make or copy it again");
    if ((uint64_t)facts.st_size > limit || (uint64_t)facts.st_size >= SIZE_MAX)
        return vxsi_fail_file(error, VXS_TOO_LARGE, path, "the file is past the limit of %llu MiB; split it",
                              (unsigned long long)(limit >> 20));
    char start[sizeof pointer - 1];
    if (pread(file, start, sizeof start, 0) == sizeof start && !memcmp(start, pointer, sizeof start))
        return vxsi_fail_file(error, VXS_CORRUPT, path, "this is a Git LFS pointer; fetch the file with git lfs pull");
    *size = (size_t)facts.st_size;
    return VXS_OK;
}

vxs_status vxsi_input_open(const char *path, uint64_t limit, vxsi_input *input, vxs_error *error) {
    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    *input = (vxsi_input){open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), 0};
    if (input->file < 0)
        return refused(error, path, "read", errno);
    const vxs_status status = measure_file(input->file, path, limit, &input->size, error);
    if (status)
        vxsi_input_close(input);
    return status;
}

void vxsi_input_close(const vxsi_input *input) {
    (void)close(input->file);
}

vxs_status vxsi_input_read(const vxsi_input *input, uint64_t offset, void *bytes, size_t size, const char *path,
                           vxs_error *error) {
    enum { LARGEST_READ = 1 << 30 };
    for (size_t done = 0; done < size;) {
        const size_t part = size - done < LARGEST_READ ? size - done : LARGEST_READ;
        const ssize_t got = pread(input->file, (char *)bytes + done, part, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (!got)
            return vxsi_fail_file(error, VXS_IO, path, "the file shrank while it was read; try again");
        else if (errno != EINTR)
            return refused(error, path, "read", errno);
    }
    return VXS_OK;
}

vxs_status vxsi_contents_read(const char *path, uint64_t limit, vxsi_contents *contents, vxs_error *error) {
    *contents = (vxsi_contents){0};
    vxsi_input input;
    vxs_status status = vxsi_input_open(path, limit, &input, error);
    if (status)
        return status;
    char *bytes = malloc(input.size + 1);
    status = bytes ? vxsi_input_read(&input, 0, bytes, input.size, path, error) : refused(error, path, "read", ENOMEM);
    vxsi_input_close(&input);
    if (status || !bytes) {
        free(bytes);
        return status;
    }
    bytes[input.size] = 0;
    *contents = (vxsi_contents){bytes, input.size};
    return VXS_OK;
}

vxs_status vxsi_text_begin(const char *path, vxsi_contents *text, vxs_error *error) {
    if (!strncmp(text->bytes, "\xFF\xFE", 2) || !strncmp(text->bytes, "\xFE\xFF", 2))
        return vxsi_fail_file(error, VXS_UNSUPPORTED, path, "the text is UTF-16 or UTF-32; save it as UTF-8");
    if (!strncmp(text->bytes, "\xEF\xBB\xBF", 3))
        *text = (vxsi_contents){text->bytes + 3, text->size - 3};
    return VXS_OK;
}

bool vxsi_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool vxsi_file_is_empty(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && !facts.st_size;
}

static void end_mapping(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)munmap((void *)bytes, size);
}

vxs_status vxsi_contents_map(const char *path, vxs_loan *loan, vxs_error *error) {
    vxsi_input input;
    vxs_status status = vxsi_input_open(path, SIZE_MAX, &input, error);
    if (status)
        return status;
    *loan = (vxs_loan){mmap(NULL, input.size, PROT_READ, MAP_SHARED, input.file, 0), input.size, end_mapping, NULL};
    if (loan->bytes == MAP_FAILED) // NOLINT(performance-no-int-to-ptr): it is the system's own constant.
        status = refused(error, path, "map", errno);
    vxsi_input_close(&input);
    return status;
}

/// The path of `name` in the directory that holds `path`, from malloc.
static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int directory = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    size_t size = (size_t)directory + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        (void)snprintf(joined, size, "%.*s%s", directory, path, name);
    return joined;
}

/// Unlike realpath, this also follows a link to a file that does not exist yet. Returns an errno.
static int find_target(vxsi_output *output) {
    enum { MOST_LINKS = 40 };
    output->target = strdup(output->path);
    for (int links = 0; output->target; links++) {
        char text[PATH_MAX];
        ssize_t length = readlink(output->target, text, sizeof text - 1);
        if (length < 0)
            return 0;
        if (links == MOST_LINKS)
            return ELOOP;
        text[length] = 0;
        char *next = beside(output->target, text);
        free(output->target);
        output->target = next;
    }
    return ENOMEM;
}

/// Unlike mkstemp, this lets the umask choose the permissions. Returns an errno.
static int create_temporary(vxsi_output *output, int *file) {
    enum { MOST_TRIES = 10000 };
    int number = EEXIST;
    for (int attempt = 0; number == EEXIST && attempt < MOST_TRIES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".voxspan-%ld-%d.tmp", (long)getpid(), attempt);
        char *temporary = beside(output->target, name);
        if (!temporary)
            return ENOMEM;
        *file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (*file >= 0) {
            output->temporary = temporary;
            return 0;
        }
        number = errno;
        free(temporary);
    }
    return number;
}

/// Returns an errno.
static int open_destination(vxsi_output *output, int *file) {
    struct stat old;
    bool exists = !stat(output->path, &old);
    if (!exists && (errno != ENOENT || !output->path[0]))
        return errno;
    if (exists && !S_ISREG(old.st_mode)) {
        *file = open(output->path, O_WRONLY | O_CLOEXEC);
        return *file < 0 ? errno : 0;
    }
    // A rename would replace a read-only file without a word.
    if (exists && access(output->path, W_OK))
        return errno;
    int number = find_target(output);
    if (!number)
        number = create_temporary(output, file);
    if (!number && exists) {
        // Only root may give a file away, and some file systems have no permissions: neither fails the write.
        (void)!fchown(*file, geteuid() ? (uid_t)-1 : old.st_uid, old.st_gid);
        (void)fchmod(*file, old.st_mode & 0777);
    }
    return number;
}

vxs_status vxsi_output_open(vxsi_output *output, const char *path, vxs_error *error) {
    *output = (vxsi_output){.path = path};
    int file = -1, number = open_destination(output, &file);
    if (!number) {
        output->stream = fdopen(file, "wb");
        if (output->stream)
            return VXS_OK;
        number = errno;
        (void)close(file);
    }
    vxsi_output_discard(output);
    return refused(error, path, number == ENOENT ? "write, as its directory is missing" : "write", number);
}

bool vxsi_output_write(void *user, const void *bytes, size_t size) {
    vxsi_output *output = user;
    if (!output->failure && size && fwrite(bytes, 1, size, output->stream) != size)
        output->failure = errno ? errno : EIO;
    return !output->failure;
}

/// Makes the rename outlast a power cut. If that fails, the path still holds a whole file, old or new.
static void sync_directory(const char *path) {
    char *name = beside(path, ".");
    int directory = name ? open(name, O_RDONLY | O_CLOEXEC) : -1;
    if (directory >= 0) {
        (void)fsync(directory);
        (void)close(directory);
    }
    free(name);
}

vxs_status vxsi_output_commit(vxsi_output *output, vxs_error *error) {
    int number = output->failure;
    if (!number && (fflush(output->stream) || (output->temporary && fsync(fileno(output->stream)))))
        number = errno;
    if (fclose(output->stream) && !number)
        number = errno;
    output->stream = NULL;
    if (!number && output->temporary) {
        if (rename(output->temporary, output->target)) {
            number = errno;
        } else {
            sync_directory(output->target);
            free(output->temporary);
            output->temporary = NULL;
        }
    }
    vxsi_output_discard(output);
    return number ? refused(error, output->path, "write", number) : VXS_OK;
}

vxs_status vxsi_output_end(vxsi_output *output, vxs_status status, const vxs_error *cause, vxs_error *error) {
    if (!status || output->failure) // The output knows best why a write failed.
        return vxsi_output_commit(output, error);
    vxsi_output_discard(output);
    return vxsi_fail_file(error, status, output->path, "%s", cause->message);
}

void vxsi_output_discard(vxsi_output *output) {
    if (output->stream)
        (void)fclose(output->stream);
    if (output->temporary)
        (void)unlink(output->temporary);
    free(output->temporary);
    free(output->target);
    *output = (vxsi_output){.path = output->path};
}

vxs_status vxs_file_write(const char *path, const void *bytes, size_t size, vxs_error *error) {
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxsi_output_write(&output, bytes, size);
    return vxsi_output_commit(&output, error);
}
