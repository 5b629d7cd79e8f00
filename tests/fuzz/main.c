// libFuzzer's entry points. It leaves options with two dashes to us: --target=NAME, and --seeds=FOLDER to fill.
#include "fuzz/fuzz.h"

#include <jansson.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const target *const targets[] = {&world_target, &volume_target,  &vox_target,      &gltf_target,  &deltas_target,
                                        &scene_target, &catalog_target, &requests_target, &others_target};
static const target *chosen;
static const char *seed_folder;

static bool run(vxsi_source input) {
    renew_ration();
    confine(true);
    const bool has_loaded = chosen->run(input);
    confine(false);
    return has_loaded;
}

void sow(vxsi_sink *seed) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/%02d", seed_folder, count++);
    REQUIRE(vxs_file_write(path, seed->bytes.items, seed->bytes.count, &failure));
    // If a format moves on and its target does not, fuzzing must not quietly stop at the first check.
    if (!run(source_of(seed)))
        fail("a seed loads", path, 0);
    lift_ration();
    drop(seed);
}

void sow_text(const char *text) {
    vxsi_sink seed = new_sink();
    put_text(&seed, text);
    sow(&seed);
}

static const char *find_option(char **arguments, const char *start) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, start, strlen(start)) == 0)
            return *arguments + strlen(start);
    return NULL;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const char *name = find_option(*arguments, "--target=");
    for (size_t index = 0; name && index < COUNT(targets); index++)
        if (strcmp(name, targets[index]->name) == 0)
            chosen = targets[index];
    if (!chosen) {
        fprintf(stderr, "The target must be one of:");
        for (size_t index = 0; index < COUNT(targets); index++)
            fprintf(stderr, " %s", targets[index]->name);
        fprintf(stderr, "\n");
        exit(2);
    }
    json_object_seed(1);
    lift_ration();
    make_folder();
    set_stage();
    seed_folder = find_option(*arguments, "--seeds=");
    if (seed_folder)
        chosen->sow();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    run((vxsi_source){bytes, size, false});
    return 0;
}
