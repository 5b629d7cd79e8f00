#include "scratch.h"

#include "import/model.h"
#include "support/random.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "scratch-XXXXXX";

int scratch_enter(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    return chdir("..") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static FILE *create(const char *name) {
    (void)remove(name); // Overwriting makes some file systems wait for the disk.
    FILE *file = fopen(name, "wb");
    assert_that(file, "cannot create %s", name);
    return file;
}

const char *save_bytes(const char *name, const void *bytes, size_t size) {
    FILE *file = create(name);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return name;
}

const char *save_text(const char *name, const char *text) {
    return save_bytes(name, text, strlen(text));
}

const char *save_json(const char *name, const char *text) {
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    save_text(name, copy);
    free(copy);
    return name;
}

const char *save_printed(const char *name, const char *format, ...) {
    FILE *file = create(name);
    va_list arguments;
    va_start(arguments, format);
    assert_true(vfprintf(file, format, arguments) >= 0);
    va_end(arguments);
    assert_int_equal(fclose(file), 0);
    return name;
}

char *load_bytes(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    assert_that(file && !fseek(file, 0, SEEK_END), "cannot read %s", name);
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*size + 1, 1);
    assert_that(bytes && fread(bytes, 1, *size, file) == *size, "cannot read %s", name);
    assert_int_equal(fclose(file), 0);
    return bytes;
}

vxs_mesh_file *open_model(const char *name) {
    vxs_mesh_file *model;
    vxs_error error;
    assert_that(!vxs_mesh_file_open(name, &model, &error), "%s", error.message);
    return model;
}

static triangle place_triangle(const vxs_mesh *mesh, size_t index) {
    const double *m = mesh->transform ? mesh->transform : (const double[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    bool mirrors =
        m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) + m[2] * (m[4] * m[9] - m[5] * m[8]) <
        0;
    triangle placed;
    for (size_t corner = 0; corner < 3; corner++) {
        size_t vertex = mesh->indices[3 * index + (mirrors ? 2 - corner : corner)];
        assert_that(vertex < mesh->vertex_count, "vertex %zu of %u", vertex, mesh->vertex_count);
        const double *p = mesh->positions64 + 3 * vertex;
        for (size_t axis = 0; axis < 3; axis++)
            placed.corners[corner][axis] =
                m[4 * axis] * p[0] + m[4 * axis + 1] * p[1] + m[4 * axis + 2] * p[2] + m[4 * axis + 3];
    }
    return placed;
}

triangle *list_triangles(const vxs_mesh_file *model, size_t *count) {
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(model);
    size_t total = 0;
    for (uint32_t mesh = 0; mesh < geometry->mesh_count; mesh++)
        total += geometry->meshes[mesh].triangle_count;
    triangle *all = calloc(total + 1, sizeof *all);
    assert_that(all, "no memory");
    *count = 0;
    for (uint32_t mesh = 0; mesh < geometry->mesh_count; mesh++) {
        for (uint32_t index = 0; index < geometry->meshes[mesh].triangle_count; index++) {
            all[(*count)++] = place_triangle(&geometry->meshes[mesh], index);
            assert_non_null(material_name(model, mesh, index));
        }
    }
    return all;
}

static bool matches(const triangle *got, const double *want) {
    for (int start = 0; start < 3; start++) {
        bool same = true;
        for (int number = 0; number < 9; number++)
            same &= fabs(got->corners[(start + number / 3) % 3][number % 3] - want[number]) < 1e-5;
        if (same)
            return true;
    }
    return false;
}

void check_triangles(const char *name, const double *want, size_t count, const char *file, int line) {
    vxs_mesh_file *model;
    vxs_error error;
    if (vxs_mesh_file_open(name, &model, &error)) {
        print_error("%s", error.message);
        fail_here(file, line);
    }
    size_t found;
    triangle *got = list_triangles(model, &found);
    vxs_mesh_file_destroy(model);
    bool same = found == count;
    for (size_t index = 0; same && index < count; index++)
        same = matches(&got[index], want + 9 * index);
    for (size_t index = 0; !same && index < 3 * found; index++) {
        const double *corner = got[index / 3].corners[index % 3];
        print_error("%s(%.9g, %.9g, %.9g) ", index % 3 ? "" : "\ngot ", corner[0], corner[1], corner[2]);
    }
    free(got);
    if (!same)
        fail_here(file, line);
}

void check_refused(const char *name, vxs_status status, const char *words, const char *file, int line) {
    vxs_mesh_file *model;
    vxs_error error = {0};
    vxs_status got = vxs_mesh_file_open(name, &model, &error);
    if (got == status && error.status == status && !model && strstr(error.message, name) &&
        strstr(error.message, words))
        return;
    print_error("got %s (%s), want %s (%s)", vxs_status_name(got), error.message, vxs_status_name(status), words);
    fail_here(file, line);
}

/// NULL if the file is refused, as it must be by name.
static triangle *try_triangles(const char *name, size_t *count) {
    vxs_mesh_file *model;
    vxs_error error = {0};
    if (vxs_mesh_file_open(name, &model, &error)) {
        assert_that(strstr(error.message, name), "\"%s\" does not name %s", error.message, name);
        return NULL;
    }
    triangle *all = list_triangles(model, count);
    vxs_mesh_file_destroy(model);
    return all;
}

void assert_cuts_are_noticed(const char *name, size_t step) {
    size_t size, count, cut_count;
    char *bytes = load_bytes(name, &size);
    triangle *whole = try_triangles(name, &count);
    assert_that(whole, "%s is refused whole", name);
    for (size_t length = 0; length < size; length += step) {
        triangle *cut = try_triangles(save_bytes(name, bytes, length), &cut_count);
        assert_that(!cut || (cut_count == count && !memcmp((void *)cut, (void *)whole, count * sizeof *cut)),
                    "%s is misread when cut to %zu of %zu bytes", name, length, size);
        free(cut);
    }
    save_bytes(name, bytes, size);
    free(whole);
    free(bytes);
}

void assert_damage_is_survived(const char *name, int rounds) {
    size_t size, count;
    char *bytes = load_bytes(name, &size), *damaged = load_bytes(name, &size);
    rng random = {size};
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
        memcpy(damaged, bytes, size);
        for (int changes = random_int(&random, 1, 3); changes; changes--) {
            // Most changes go to digits, since those leave the syntax whole and reach the checks behind it.
            char *at = damaged + random_int(&random, 0, (int32_t)size - 1), *digit = strpbrk(at, "0123456789");
            if (digit && random_chance(&random, 0.8))
                *digit = "0123456789-e"[random_int(&random, 0, 11)];
            else
                *at = (char)random_bits(&random);
        }
        triangle *all = try_triangles(save_bytes(name, damaged, size), &count);
        refused += !all;
        free(all);
    }
    assert_that(refused && refused < rounds, "%d of %d were refused", refused, rounds);
    save_bytes(name, bytes, size);
    free(damaged);
    free(bytes);
}

const char *material_name(const vxs_mesh_file *model, uint32_t mesh, uint32_t triangle_index) {
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(model);
    assert_that(mesh < geometry->mesh_count, "there is no mesh %u", mesh);
    const vxs_mesh *part = &geometry->meshes[mesh];
    uint32_t material = part->materials ? part->materials[triangle_index] : part->material;
    assert_that(material < geometry->material_count, "there is no material %u", material);
    return geometry->materials[material].name;
}

const char *node_path(const vxs_mesh_file *model, uint32_t mesh) {
    static char path[1024];
    const vxsi_model_node *nodes = model->nodes.items;
    char *start = path + sizeof path - 1;
    for (uint32_t at = ((const uint32_t *)model->mesh_nodes.items)[mesh]; at != VXSI_NO_NODE; at = nodes[at].parent) {
        if (!nodes[at].name)
            continue;
        size_t length = strlen(nodes[at].name);
        start -= length + 1;
        start[0] = '/';
        memcpy(start + 1, nodes[at].name, length);
    }
    return start + (*start == '/');
}
