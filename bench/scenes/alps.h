// Mountains with villages, as the files that a studio would bake.
#ifndef BENCH_ALPS_H
#define BENCH_ALPS_H

/// Writes alps.json and its meshes into `folder`. The first house lies `shift` metres east of its usual place.
void write_alps(const char *folder, const char *heightmap, double shift);

#endif
