// Rays from eye height.
#include <math.h>
#include <stdlib.h>

#include "peers/embree.h"
#include "rows/groups.h"
#include "scenes/spots.h"

enum { SHORT, LONG, SHORT_BATCHED, LONG_BATCHED, ROWS };
static const bench_row rows[ROWS] = {{"ray.short", "ns", 1, 3},
                                     {"ray.long", "ns", 0.6, 1.5},
                                     {"batch.ray.short", "ns", 0, 0},
                                     {"batch.ray.long", "ns", 0, 0}};

enum { RAYS = 1 << 16, SPOTS = 2 * RAYS, BATCH = 256 };
static const double eye_height = 1.7;
static const double steepest_pitch = 0.1; // Radians, up or down.

typedef struct ray_class {
    double length;
    bool half_clear;
    const bench_row *single, *batched;
} ray_class;

static const ray_class classes[] = {{5, false, &rows[SHORT], &rows[SHORT_BATCHED]},
                                    {200, true, &rows[LONG], &rows[LONG_BATCHED]}};

typedef struct work {
    bench_scene *scene;
    vxs_query *query;
    bvh *peer;
    spot *spots;
    vxs_segment rays[RAYS];
    float_segment peer_rays[RAYS];
} work;

static void cast_ours(void *data) {
    work *job = data;
    vxs_hit hit;
    for (size_t i = 0; i < RAYS; i++)
        vxs_ray_cast(job->query, job->rays[i].from, job->rays[i].to, 0, &hit);
}

static void cast_ours_batched(void *data) {
    work *job = data;
    vxs_hit hits[BATCH];
    for (size_t i = 0; i < RAYS; i += BATCH)
        vxs_ray_cast_batch(job->query, job->rays + i, BATCH, 0, hits);
}

static void cast_peer(void *data) {
    work *job = data;
    for (size_t i = 0; i < RAYS; i++)
        bvh_cast(job->peer, &job->peer_rays[i]);
}

/// On a scene with room for it, the ray ends over the scene: leaving early is no work for either side.
static vxs_segment draw_ray(const spot *spots, const vxs_world_info *world, double length, rng *random) {
    bool has_room = fmin(world->max.x - world->min.x, world->max.z - world->min.z) > 2 * length;
    for (;;) {
        vxs_point from = spots[random_index(random, SPOTS)].at;
        from.y += eye_height;
        double angle = random_angle(random), pitch = random_real(random, -steepest_pitch, steepest_pitch);
        double run = length * cos(pitch);
        vxs_point to = {from.x + run * cos(angle), from.y + length * sin(pitch), from.z + run * sin(angle)};
        if (!has_room || (to.x > world->min.x && to.x < world->max.x && to.z > world->min.z && to.z < world->max.z))
            return (vxs_segment){from, to};
    }
}

/// Whether the ray meets a triangle before `share` of its length, even when moved by more than the bake's snapping.
static bool surely_hits_before(const bvh *peer, float_segment ray, double share) {
    for (int corner = -1; corner < 8; corner++) {
        float_segment moved = ray;
        for (int axis = 0; corner >= 0 && axis < 3; axis++) {
            float shift = corner >> axis & 1 ? 0.004F : -0.004F;
            moved.from[axis] += shift;
            moved.to[axis] += shift;
        }
        if (bvh_cast(peer, &moved) >= share)
            return false;
    }
    return true;
}

typedef struct verdicts {
    bench_dispute leaks, phantoms;
    size_t compared, only_we_hit, only_peer_hits;
} verdicts;

/// Spans hold every triangle and reach at most a cell beyond, so we hit no later than Embree, and near a triangle.
/// Returns whether both sides hit or both miss.
static bool compare_ray(const bvh *peer, vxs_segment ray, double length, const vxs_hit *hit, verdicts *found) {
    float_segment floats = to_floats(ray);
    bool peer_hits = isfinite(bvh_cast(peer, &floats));
    if (peer_hits && surely_hits_before(peer, floats, ((hit->hit ? hit->distance : length) - 0.01) / length))
        dispute_add(&found->leaks, ray);
    if (hit->hit && !bvh_is_near(peer, hit->point, (float)(1.5 * CELL)))
        dispute_add(&found->phantoms, ray);
    found->compared++;
    found->only_we_hit += hit->hit && !peer_hits;
    found->only_peer_hits += !hit->hit && peer_hits;
    return hit->hit == peer_hits;
}

static void draw_rays(work *job, const ray_class *kind) {
    const char *name = job->scene->name;
    vxs_world_info world = vxs_world_get_info(scene_world(job->scene));
    verdicts found = {.leaks.what = "rays that we let through a triangle",
                      .phantoms.what = "rays that we stop far from any triangle"};
    rng random = {4};
    size_t clear = 0;
    for (size_t count = 0, tries = 0; count < RAYS; tries++) {
        if (tries > 1000 * (count + 1000))
            die("%s has too few rays of %g m for %s", name, kind->length, kind->single->name);
        // Which rays are to be clear is drawn by lot, lest a branch predictor learn it.
        rng lot = {count};
        bool wants_clear = random_index(&lot, RAYS - count) < RAYS / 2 - clear;
        vxs_segment ray = draw_ray(job->spots, &world, kind->length, &random);
        vxs_hit hit;
        if (vxs_ray_cast(job->query, ray.from, ray.to, 0, &hit) != VXS_OK)
            die("%s: a ray was refused: %s", name, vxs_query_get_cause(job->query));
        if (kind->half_clear && hit.hit == wants_clear)
            continue;
        if (!compare_ray(job->peer, ray, kind->length, &hit, &found))
            continue;
        clear += !hit.hit;
        job->rays[count] = ray;
        job->peer_rays[count++] = to_floats(ray);
    }
    note("%s: %d rays of %g m, %.1f%% clear; of %zu compared, dropped %.2f%% that only we hit, %.3f%% that only "
         "Embree "
         "does",
         name, RAYS, kind->length, percent(clear, RAYS), found.compared, percent(found.only_we_hit, found.compared),
         percent(found.only_peer_hits, found.compared));
    dispute_judge(&found.leaks, name, found.compared);
    dispute_judge(&found.phantoms, name, found.compared);
}

static void check_batches(const work *job) {
    bench_dispute differing = {.what = "rays that end elsewhere in a batch"};
    for (size_t first = 0; first < RAYS; first += BATCH) {
        const vxs_segment *rays = job->rays + first;
        vxs_hit hits[BATCH], hit;
        vxs_ray_cast_batch(job->query, rays, BATCH, 0, hits);
        for (size_t i = 0; i < BATCH; i++) {
            vxs_ray_cast(job->query, rays[i].from, rays[i].to, 0, &hit);
            if (hit.hit != hits[i].hit || hit.distance != hits[i].distance)
                dispute_add(&differing, rays[i]);
        }
    }
    dispute_judge(&differing, job->scene->name, RAYS);
}

static void time_row(work *job, const bench_row *row, void (*cast)(void *)) {
    contender ours = {.run = cast}, peer = {.run = options.with_peer ? cast_peer : NULL};
    row_record(row, job->scene->name, scaled(time_runs(ours, peer, job, CLOCK_THREAD_CPUTIME_ID), 1e9 / RAYS));
}

static void measure(bench_scene *scene) {
    work *job = allocate(1, sizeof *job);
    job->scene = scene;
    job->query = scene_query(scene);
    detour *floors = detour_create(scene_navmesh(scene, FOR_STEPS), default_detour_settings());
    job->peer =
        bvh_build(&scene->mesh, (bvh_settings){(int)peer_setting("quality", 2), peer_setting("compact", 0) != 0});
    job->spots = draw_spots(scene, floors, SPOTS);
    for (const ray_class *kind = classes; kind < classes + COUNT_OF(classes); kind++) {
        if (row_wanted(kind->single) || row_wanted(kind->batched))
            draw_rays(job, kind);
        if (row_wanted(kind->single))
            time_row(job, kind->single, cast_ours);
        if (row_wanted(kind->batched)) {
            check_batches(job);
            time_row(job, kind->batched, cast_ours_batched);
        }
    }
    detour_destroy(floors);
    bvh_destroy(job->peer);
    free(job->spots);
    free(job);
}

const bench_group ray_group = {rows, ROWS, SCENE_VALLEY | SCENE_LEVEL, measure};
