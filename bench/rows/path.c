// Ground paths, in three classes of length.
#include <math.h>
#include <stdlib.h>

#include "rows/groups.h"
#include "scenes/spots.h"

enum { SHORT, MID, LONG, TAIL, WEIGHTED, LENGTH, ROWS };
static const bench_row rows[ROWS] = {{"path.short", "us", 2, 5},      {"path.mid", "us", 2, 5},
                                     {"path.long", "us", 4, 25},      {"path.tail", "us", 4, 25},
                                     {"path.weighted", "us", 1.3, 5}, {"path.length", "m", 0.97, 1.01}};

enum { SHORT_PATHS = 20000, MID_PATHS = 10000, LONG_PATHS = 3000, MOST_PATHS = SHORT_PATHS, SPOTS = 50000 };

typedef struct path_class {
    const bench_row *median;
    double shortest, longest; ///< Metres in plan: the mean of the two sides' lengths.
    size_t count;
    navmesh_use use;
    float area_cost;
} path_class;

static const path_class classes[] = {{&rows[SHORT], 0, 20, SHORT_PATHS, FOR_SHORT_PATHS, 1},
                                     {&rows[MID], 20, 100, MID_PATHS, FOR_MID_PATHS, 1},
                                     {&rows[LONG], 100, INFINITY, LONG_PATHS, FOR_LONG_PATHS, 1}};
static const path_class weighted_class = {&rows[WEIGHTED], 100, INFINITY, LONG_PATHS, FOR_WEIGHTED_PATHS, 1 / 1.5F};

typedef struct work {
    bench_scene *scene;
    vxs_search *search;
    vxs_graph *lenient_graph;
    vxs_search *lenient_search;
    detour *peer;
    size_t count;
    vxs_segment ends[MOST_PATHS];
    float_segment peer_ends[MOST_PATHS];
    figures total_length;
    int most_nodes;
    size_t pairs, unjoined, only_we_join, only_peer_joins;
    bench_dispute unwalkable, cut_short, unfound, roundabout;
} work;

static void find_ours(void *data, size_t item) {
    work *job = data;
    vxs_path path;
    vxs_path_find(job->search, job->ends[item].from, job->ends[item].to, NULL, &path);
}

static void find_peer(void *data, size_t item) {
    work *job = data;
    detour_find_path(job->peer, &job->peer_ends[item]);
}

static double plan_length(const vxs_path *path) {
    double length = 0;
    for (uint32_t i = 1; i < path->count; i++)
        length += plan_distance(path->points[i - 1], path->points[i]);
    return length;
}

static bool same_place(vxs_point a, vxs_point b) {
    return plan_distance(a, b) < 0.01 && fabs(a.y - b.y) < 0.005;
}

static bool walks_between(vxs_query *query, const vxs_path *path, vxs_segment ends) {
    for (uint32_t i = 1; i < path->count; i++) {
        vxs_move move;
        if (vxs_move_check(query, &bench_agent, path->points[i - 1], path->points[i], &move) != VXS_OK ||
            !move.arrived || !same_place(move.point, path->points[i]))
            return false;
    }
    return same_place(path->points[0], ends.from) && same_place(path->points[path->count - 1], ends.to);
}

/// Whether we join the ends for an agent that is slighter by as much as the two sides' rules and grids differ.
static bool nearly_joined(work *job, vxs_segment ends) {
    if (!job->lenient_search) {
        vxs_agent slight = bench_agent;
        slight.radius -= CELL;
        slight.height -= 2 * RECAST_HEIGHT_STEP;
        slight.climb += 2 * RECAST_HEIGHT_STEP;
        vxs_error error;
        require_ok(vxs_graph_build(scene_world(job->scene), &slight, NULL, &job->lenient_graph, &error), &error);
        require_ok(vxs_search_create(job->lenient_graph, &job->lenient_search, &error), &error);
    }
    vxs_path path;
    return vxs_path_find(job->lenient_search, ends.from, ends.to, NULL, &path) == VXS_OK;
}

static bool is_roundabout(double length, double shortest) {
    return length > 1.1 * shortest + 1;
}

static double shortest_grid_route(vxs_search *search, vxs_segment ends) {
    vxs_path_options exact = {sizeof exact, .flags = VXS_PATH_EXACT};
    vxs_path path;
    return vxs_path_find(search, ends.from, ends.to, &exact, &path) == VXS_OK ? plan_length(&path) : 0;
}

/// Keeps the pair if both sides find a path, and its length is of the class.
static void try_pair(work *job, const path_class *kind, spot from, spot to) {
    vxs_segment ends = {from.at, to.at};
    vxs_path path;
    bool ours = vxs_path_find(job->search, ends.from, ends.to, NULL, &path) == VXS_OK;
    bool theirs = detour_joined(job->peer, from.polygon, to.polygon);
    job->pairs++;
    job->unjoined += !ours && !theirs;
    job->only_we_join += ours && !theirs;
    job->only_peer_joins += !ours && theirs;
    if (ours && !walks_between(scene_query(job->scene), &path, ends))
        dispute_add(&job->unwalkable, ends);
    if (!ours && theirs && !nearly_joined(job, ends))
        dispute_add(&job->unfound, ends);
    if (!ours || !theirs)
        return;
    float_segment floats = to_floats(ends);
    if (!detour_find_path(job->peer, &floats)) {
        dispute_add(&job->cut_short, ends);
        return;
    }
    figures length = {plan_length(&path), detour_plan_length(job->peer)};
    double mean = (length.ours + length.peer) / 2;
    if (mean < kind->shortest || mean >= kind->longest)
        return;
    // Detour may have taken a gap that is too narrow for us, so our own exact route decides.
    if (is_roundabout(length.ours, length.peer) && is_roundabout(length.ours, shortest_grid_route(job->search, ends)))
        dispute_add(&job->roundabout, ends);
    job->total_length.ours += length.ours;
    job->total_length.peer += length.peer;
    if (detour_nodes_used(job->peer) > job->most_nodes)
        job->most_nodes = detour_nodes_used(job->peer);
    job->ends[job->count] = ends;
    job->peer_ends[job->count++] = floats;
}

static void draw_pairs(work *job, const path_class *kind) {
    const char *name = job->scene->name;
    spot *spots = draw_spots(job->scene, job->peer, SPOTS);
    rng random = {5};
    // A scene lacks the class if under 1% of its pairs are of it.
    while (job->count < kind->count && job->pairs < 100 * (job->count + 200)) {
        size_t from = random_index(&random, SPOTS), to = random_index(&random, SPOTS);
        if (from != to && plan_distance(spots[from].at, spots[to].at) < kind->longest)
            try_pair(job, kind, spots[from], spots[to]);
    }
    free(spots);
    if (job->count == kind->count)
        note("%s: %s: %zu paths of mean length %.1f m, Detour's %.1f m; %zu of ours are roundabout\n"
             "  of %zu pairs, dropped %.1f%% that neither side joins, %.1f%% that only we do, %.1f%% that only Detour "
             "does, "
             "and %zu that it cuts short",
             name, kind->median->name, job->count, job->total_length.ours / (double)job->count,
             job->total_length.peer / (double)job->count, job->roundabout.count, job->pairs,
             percent(job->unjoined, job->pairs), percent(job->only_we_join, job->pairs),
             percent(job->only_peer_joins, job->pairs), job->cut_short.count);
    dispute_judge(&job->unfound, name, job->pairs);
    note("  %zu of ours are over 10%% and 1 m longer than the grid route", job->roundabout.count);
    dispute_judge(&job->roundabout, name, job->count);
    dispute_judge(&job->unwalkable, name, job->pairs);
    dispute_judge(&job->cut_short, name, job->pairs);
}

/// Detour clears a table in proportion to its pool for each search, so it gets no larger a pool than it needs.
static void fit_node_pool(work *job, const navmesh *mesh, detour_settings settings) {
    settings.nodes = (int)peer_setting("nodes", fmin(fmax(4.0 * job->most_nodes, 256), DETOUR_MOST_NODES));
    detour_destroy(job->peer);
    job->peer = detour_create(mesh, settings);
    for (size_t i = 0; i < job->count; i++)
        if (!detour_find_path(job->peer, &job->peer_ends[i]))
            die("%s: Detour's pool of %d nodes cuts a path short", job->scene->name, settings.nodes);
}

/// Returns the number of paths, and adds their lengths to `total_length`.
static size_t measure_class(bench_scene *scene, const path_class *kind, figures *total_length) {
    work *job = allocate(1, sizeof *job);
    job->scene = scene;
    job->search = scene_search(scene);
    job->unwalkable.what = "paths of ours that miss an end, or that vxs_move_check refuses";
    job->cut_short = (bench_dispute){.what = "paths that Detour cuts short", .percent_allowed = 0.1};
    job->unfound =
        (bench_dispute){.what = "pairs that Detour joins and we are far from joining", .percent_allowed = 0.1};
    job->roundabout =
        (bench_dispute){.what = "paths of ours over 10% and 1 m longer than the grid route", .percent_allowed = 0.05};
    detour_settings settings = default_detour_settings();
    settings.area_cost = kind->area_cost;
    const navmesh *mesh = scene_navmesh(scene, kind->use);
    job->peer = detour_create(mesh, settings);
    draw_pairs(job, kind);

    size_t count = job->count == kind->count ? job->count : 0;
    bool wants_tail = kind->median == &rows[LONG] && row_wanted(&rows[TAIL]);
    if (count) {
        total_length->ours += job->total_length.ours;
        total_length->peer += job->total_length.peer;
    } else {
        note("%s: left out of %s, having too few such paths", scene->name, kind->median->name);
    }
    if (count && (row_wanted(kind->median) || wants_tail)) {
        fit_node_pool(job, mesh, settings);
        spread times = time_items(find_ours, options.with_peer ? find_peer : NULL, job, count);
        row_record(kind->median, scene->name, scaled(times.median, 1e6));
        if (wants_tail)
            row_record(&rows[TAIL], scene->name, scaled(times.tail, 1e6));
    }
    detour_destroy(job->peer);
    vxs_search_destroy(job->lenient_search);
    vxs_graph_destroy(job->lenient_graph);
    free(job);
    return count;
}

static void measure(bench_scene *scene) {
    figures total_length = {0, 0};
    size_t count = 0;
    for (const path_class *kind = classes; kind < classes + COUNT_OF(classes); kind++)
        if (row_wanted(kind->median) || row_wanted(&rows[LENGTH]) ||
            (kind->median == &rows[LONG] && row_wanted(&rows[TAIL])))
            count += measure_class(scene, kind, &total_length);
    if (count)
        row_record(&rows[LENGTH], scene->name, scaled(total_length, 1 / (double)count));
    if (row_wanted(&rows[WEIGHTED]) && scene->source->kind == SCENE_VALLEY)
        measure_class(scene, &weighted_class, &total_length);
}

const bench_group path_group = {rows, ROWS, SCENE_VALLEY | SCENE_LEVEL | SCENE_GRID_MAP, measure};
