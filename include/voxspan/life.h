/// The plants, rocks and buildings of a planet, and their models. See docs/life.md.
#ifndef VOXSPAN_LIFE_H
#define VOXSPAN_LIFE_H

#include "voxspan/planet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A plant, a rock or a building, as one tract has it. It stands upright. Its model's x, y and z are first turned by
/// `yaw`, and then lie along `right`, `up` and `back` of `vxs_planet_find_tangents(position, NULL)`.
typedef struct vxs_prop {
    uint64_t id;         ///< The same at every level of detail, as are its direction, yaw, scale, range and model.
    int32_t position[3]; ///< Of its foot, in 1/1,024 m from the planet's centre.
    float yaw;           ///< Degrees about up: 90 takes x to -z.
    float scale;
    float range;        ///< Metres from the viewer at which it has faded away.
    float lift, fade;   ///< As they were when its tract was shown. See `vxs_prop_get_look`.
    uint16_t model;     ///< For `vxs_planet_make_model`.
    uint8_t is_leaving; ///< Not 0: it is no longer there, and is listed only to fade out.
    uint8_t reserved[5];
} vxs_prop;

typedef struct vxs_prop_look {
    float lift; ///< Metres to draw it above its position.
    float fade; ///< 0 is unseen, and 1 is whole.
} vxs_prop_look;

/// How to draw a prop `age` seconds after its tract's `seconds`, with its foot `distance` metres from the viewer.
/// For a shader:
///
///     done = smoothstep(0, 1, age);
///     lift = prop.lift * (1 - done);
///     fade = mix(prop.fade, prop.is_leaving ? 0 : 1, done) * clamp(4 - 4 * distance / prop.range, 0, 1);
VXS_API vxs_prop_look vxs_prop_get_look(const vxs_prop *prop, double age, double distance);

/// Finds the building that is nearest to a point along the ground, in some microseconds and with no voxels. It is as a
/// tract of level 0 has it. False if the planet has none. Allocates nothing.
VXS_API bool vxs_planet_find_building(const vxs_planet *planet, vxs_point point, vxs_prop *building);

enum {
    VXS_MODEL_VARIANTS = 4,   ///< Growth n has the models from n times this.
    VXS_MODEL_BUILDINGS = 48, ///< The first of four on land, and then the same four on platforms.
    VXS_MODEL_SPECIES = 56,   ///< Species n has the model n after this.
    VXS_MODELS = 60,
    VXS_MODEL_VERTICES_MAX = 6144,
};

typedef enum vxs_model_use {
    VXS_MODEL_NEAR = 0,
    VXS_MODEL_FAR = 1,   ///< The same outline in few triangles.
    VXS_MODEL_SOLID = 2, ///< Closed parts to collide with. What can be walked through has none.
} vxs_model_use;

typedef struct vxs_model_vertex {
    float position[3]; ///< Metres from its foot, with y up. A door or a face looks along +z. Roots reach below 0.
    int8_t normal[3];  ///< Of length 127.
    /// How far wind moves it, of 127. On a creature, how far it swings along z in a stride, by that sign.
    int8_t sway;
    uint8_t colour[3]; ///< In sRGB, with the model's own shade in it.
    uint8_t emission;  ///< Of 255.
} vxs_model_vertex;

typedef struct vxs_model_info {
    uint32_t vertex_count; ///< Three to a triangle, counter-clockwise from outside. A leaf has both its sides.
    float height, radius;  ///< Of an upright cylinder round all that is above its foot.
    float beacon;          ///< The height of a building's light, to draw as a point from afar. Else 0.
} vxs_model_info;

/// Generates a model into `vertices`, which has room for VXS_MODEL_VERTICES_MAX. `use` is a `vxs_model_use`.
/// A model that the planet lacks has no vertices, and so has an unknown use. Allocates nothing.
VXS_API vxs_model_info vxs_planet_make_model(const vxs_planet *planet, uint32_t model, uint32_t use,
                                             vxs_model_vertex *vertices);

#ifdef __cplusplus
}
#endif
#endif
