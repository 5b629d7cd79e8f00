#include "cli/commands.h"
#include "cli/notes.h"
#include "cli/source.h"
#include "cli/text.h"
#include "cli/units.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

typedef struct bake_job {
    syntax options;
    const char *output;
    bool is_folder; ///< The output is one.
    source_options reading;
    bool uncompressed, mappable, no_cache, no_warnings, strict, json;
} bake_job;

typedef struct file_name {
    char text[PATH_MAX + NAME_MAX];
} file_name;

static bool has_mode(const char *path, mode_t mode) {
    struct stat facts;
    return stat(path, &facts) == 0 && (facts.st_mode & S_IFMT) == mode;
}

static file_name output_for(const bake_job *job, const char *input) {
    const char *slash = strrchr(input, '/'), *name = slash ? slash + 1 : input, *dot = strrchr(name, '.');
    file_name path;
    if (job->is_folder)
        snprintf(path.text, sizeof path.text, "%s%s%.*s.vxs", job->output,
                 strchr(job->output, '\0')[-1] == '/' ? "" : "/", (int)(dot ? (size_t)(dot - name) : strlen(name)),
                 name);
    else
        snprintf(path.text, sizeof path.text, "%s", job->output);
    return path;
}

static void check_outputs(const bake_job *job) {
    char *const *inputs = job->options.operands;
    if (job->options.operand_count > 1 && !job->is_folder)
        syntax_refuse(&job->options, "several inputs need a folder for their worlds, such as -o worlds/");
    for (size_t index = 0; index < job->options.operand_count; index++) {
        const file_name output = output_for(job, inputs[index]);
        refuse_overwriting(&job->options, inputs[index], output.text);
        check_world_name(&job->options, output.text);
        for (size_t earlier = 0; earlier < index; earlier++)
            if (strcmp(output_for(job, inputs[earlier]).text, output.text) == 0)
                syntax_refuse(&job->options, "%s and %s would both become %s: rename one", inputs[earlier],
                              inputs[index], output.text);
    }
}

static void parse(session *run, bake_job *job, int argc, char **argv) {
    job->options = (syntax){
        .command = "bake",
        .usage = "INPUT... -o WORLD [OPTION...]",
        .about = "Turns a mesh (OBJ, glTF, GLB, FBX and others), a volume (.vox, .vxv) or a scene (.json) into a\n"
                 "world of solid spans. One world serves agents of every size. An old WORLD stays whole unless the\n"
                 "bake succeeds.\n"
                 "Options win over a scene's own keys. Beside a scene's world lies WORLD.cache, with which the\n"
                 "next bake does only what has changed. Several inputs are baked into a folder, each by its name.",
        .examples = "  voxspan bake level.glb -o level.vxs\n"
                    "  voxspan bake level.obj -o level.vxs --scale 0.01     # modelled in centimetres\n"
                    "  voxspan bake castle.vox -o castle.vxs --scale 0.25   # a voxel is 25 cm\n"
                    "  voxspan bake level.fbx -o level.vxs --cell 0.1       # narrow doors and stairs\n"
                    "  voxspan bake level.glb -o level.vxs --flags water=1 --flags lava=2\n"
                    "  voxspan bake scenes/*.json -o worlds/ --strict\n",
        .operands_min = 1,
        .operands_max = SIZE_MAX,
    };
    const option_row output = {"output",  "WORLD",      "The file to write, or a folder",
                               read_text, &job->output, .letter = 'o'};
    const option_row rows[] = {
        {"uncompressed", NULL, "Write a file that builds without zstd can read", read_switch,
         .target = &job->uncompressed},
        {"mappable", NULL, "Write a larger file, whose memory all processes on a machine share", read_switch,
         .target = &job->mappable},
        {"no-cache", NULL, "Neither read nor write WORLD.cache", read_switch, .target = &job->no_cache},
        {"no-warnings", NULL, "Do not look for closed openings and steep stairs", read_switch,
         .target = &job->no_warnings},
        {"strict", NULL, "Fail, and write nothing, if a warning names a place", read_switch, .target = &job->strict},
        {"json", NULL, "Print one JSON object for each input, with all warnings and fills", read_switch,
         .target = &job->json},
    };
    syntax_add(&job->options, &output, 1);
    source_add_options(&job->reading, &job->options);
    syntax_add(&job->options, rows, COUNT_OF(rows));
    session_add_options(run, &job->options);
    syntax_parse(&job->options, argc, argv);
    if (!job->output)
        syntax_refuse(&job->options, "bake needs -o and the name of the world to write");
    job->is_folder = strchr(job->output, '\0')[-1] == '/' || has_mode(job->output, S_IFDIR);
    check_outputs(job);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/// One input on its way.
typedef struct errand {
    const char *input;
    file_name output;
    char cache[sizeof(file_name) + sizeof ".cache"]; ///< Empty for none.
    source read;
    vxs_baker *baker;
    double began;
} errand;

static bool summarise(session *run, const bake_job *job, const errand *self, const vxs_bake_report *report) {
    const double seconds = seconds_now() - self->began;
    if (job->json)
        return print_json(json_pack("{so* so* sI sI sI sI so sf so}", "input", json_string(self->input), "output",
                                    json_string(self->output.text), "triangles", (json_int_t)report->triangles, "spans",
                                    (json_int_t)report->world.spans, "regions", (json_int_t)report->regions,
                                    "rasterised", (json_int_t)report->rasterised, "hash",
                                    json_sprintf("%016" PRIx64, report->world.hash), "seconds", seconds, "notes",
                                    notes_describe(&self->read.scene, report))) ||
               session_fail(run, "out of memory");
    const uint32_t maps = self->read.scene.heightmap_count;
    uint64_t voxels = 0;
    for (uint32_t index = 0; index < self->read.scene.volume_count; index++)
        voxels += vxs_volume_get_info(self->read.scene.volumes[index].volume).voxels;
    printf("%s: ", self->output.text);
    if (report->triangles || !voxels)
        printf("%" PRIu64 " triangles %s", report->triangles, voxels ? "and " : "");
    if (voxels)
        printf("%" PRIu64 " voxels ", voxels);
    if (maps)
        printf("and %u heightmap%s ", maps, plural(maps));
    printf("became %" PRIu64 " spans in %s; %s, in %.2f s\n", report->world.spans, phrase_extent(&report->world).text,
           phrase_file_size(self->output.text).text, seconds);
    if (report->rasterised < report->regions)
        printf("  Rasterised %u of %u regions; the others have not changed\n", report->rasterised, report->regions);
    notes_print_filled(report);
    return true;
}

static bool bake_source(session *run, const bake_job *job, errand *self) {
    vxs_scene *scene = &self->read.scene;
    const bool may_be_centimetres =
        job->reading.bake.scale == 0 && !has_extension(self->input, ".json") && !scene->volume_count;
    vxs_error error;
    scene->uninspected = job->no_warnings;
    session_defer_interrupts();
    if (may_be_centimetres)
        warn_if_vast(self->input, scene);
    // A cache that is missing, old or damaged only costs time.
    if (*self->cache)
        vxs_baker_read_cache(self->baker, self->cache, self->output.text, NULL);
    session_show_stage(run, "Baking");
    if (vxs_baker_run(self->baker, scene, &run->runtime, &error) != VXS_OK)
        return source_fail(run, self->input, &error);
    session_show_stage(run, NULL);
    const vxs_bake_report report = vxs_baker_get_report(self->baker);
    if (may_be_centimetres)
        warn_if_tall(self->input, &report);
    const uint32_t warnings = notes_warn(self->input, scene, &report);
    if (warnings && job->strict)
        return session_fail(run, "%s has %u warning%s, so with --strict nothing was written", self->input, warnings,
                            plural(warnings));
    session_show_stage(run, "Writing");
    if (vxs_baker_write_world(self->baker, self->output.text, &run->runtime, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    const bool lacks_cache = *self->cache && has_mode(self->output.text, S_IFREG) &&
                             vxs_baker_write_cache(self->baker, self->cache, &error) != VXS_OK;
    session_show_stage(run, NULL);
    if (lacks_cache)
        fprintf(stderr, "voxspan: warning: %s; the next bake will take longer\n", error.message);
    return summarise(run, job, self, &report);
}

static bool bake_input(session *run, const bake_job *job, const char *input) {
    errand self = {input, output_for(job, input), .began = seconds_now()};
    if (!job->no_cache && has_extension(input, ".json"))
        snprintf(self.cache, sizeof self.cache, "%s.cache", self.output.text);
    const vxs_save_options saving = {sizeof saving, job->uncompressed, job->mappable};
    vxs_error error;
    const bool is_baked =
        source_open(run, &job->reading, input, &self.read) &&
        (vxs_baker_create(&saving, NULL, &self.baker, &error) == VXS_OK || session_fail(run, "%s", error.message)) &&
        bake_source(run, job, &self);
    vxs_baker_destroy(self.baker);
    source_close(&self.read);
    fflush(stdout);
    return is_baked;
}

bool command_bake(session *run, int argc, char **argv) {
    bake_job job = {0};
    parse(run, &job, argc, argv);
    if (job.is_folder && mkdir(job.output, 0777) != 0 && errno != EEXIST)
        return session_fail(run, "%s: cannot make the folder: %s", job.output, strerror(errno));
    if (!session_start(run))
        return false;
    char **inputs = job.options.operands;
    const size_t count = job.options.operand_count;
    size_t failed = 0;
    for (size_t index = 0; index < count; index++) {
        if (!bake_input(run, &job, inputs[index]))
            inputs[failed++] = inputs[index];
        if (session_resume_interrupts())
            return !failed && index + 1 == count;
    }
    if (failed && count > 1)
        session_fail(run, "%zu of %zu failed, and each can be baked again alone:", failed, count);
    for (size_t index = 0; count > 1 && index < failed; index++)
        fprintf(stderr, "  %s\n", inputs[index]);
    return !failed;
}
