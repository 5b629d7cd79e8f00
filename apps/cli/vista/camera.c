#include "cli/vista/scene.h"

vec camera_find_direction(const vxs_tangents *frame, double bearing, double elevation) {
    const float about = (float)bearing * DEGREE, above = (float)elevation * DEGREE;
    return (vec_from(frame->right) * sinf(about) - vec_from(frame->back) * cosf(about)) * cosf(above) +
           vec_from(frame->up) * sinf(above);
}

bool camera_place(scene *self) {
    const vista_options *options = self->options;
    const vista_view *view = &options->view;
    vxs_generator *generator;
    if (vxs_generator_create(NULL, &generator, NULL) != VXS_OK)
        return false;
    vxs_point ground = vxs_planet_locate(self->planet, view->latitude, view->longitude, 0);
    const vxs_status status = vxs_planet_find_ground(self->planet, generator, ground, &ground, NULL);
    vxs_generator_destroy(generator);
    const double floor =
        fmax(point_length(ground) - self->def->radius, self->def->has_sea ? self->def->sea_level : -INFINITY);
    self->eye = vxs_planet_locate(self->planet, view->latitude, view->longitude, floor + view->height);
    self->centre = -vec_from(self->eye);
    self->anchor = vec_from((vxs_point){fmod(self->eye.x, 4096), fmod(self->eye.y, 4096), fmod(self->eye.z, 4096)});
    const vxs_tangents frame = vxs_planet_find_tangents(self->eye, NULL);
    self->sun = camera_find_direction(&frame, view->sun_bearing, view->sun_elevation);
    self->frame.lens = (lens){
        .right = camera_find_direction(&frame, view->heading + 90, 0),
        .up = camera_find_direction(&frame, view->heading, 90 - view->pitch),
        .forward = camera_find_direction(&frame, view->heading, -view->pitch),
        .scale = 0.5f * options->height * options->samples / tanf(0.5f * (float)view->field * DEGREE),
        .width = options->width * options->samples,
        .height = options->height * options->samples,
    };
    return status == VXS_OK;
}

stretch camera_cross_ball(const scene *self, vec along, float radius) {
    const vxs_point eye = self->eye;
    // From far off, even the rounding of a direction's length matters.
    const double middle = -(eye.x * along[0] + eye.y * along[1] + eye.z * along[2]) /
                          point_length((vxs_point){along[0], along[1], along[2]});
    const double square = middle * middle - (eye.x * eye.x + eye.y * eye.y + eye.z * eye.z - (double)radius * radius);
    if (square < 0)
        return (stretch){-1, -1};
    return (stretch){(float)(middle - sqrt(square)), (float)(middle + sqrt(square))};
}
