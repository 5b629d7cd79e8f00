#include "base/status.h"
#include "terrain/growth.h"

const char *vxs_growth_form_name(uint32_t form) {
    static const char *const names[] = {"conifer", "broadleaf", "palm",  "cactus", "mushroom", "snag",    "tendril",
                                        "bush",    "fern",      "grass", "flower", "boulder",  "crystal", "column"};
    return form < sizeof names / sizeof *names ? names[form] : NULL;
}

const char *vxs_species_form_name(uint32_t form) {
    static const char *const names[] = {"grazer", "hopper", "strider", "crawler"};
    return form < sizeof names / sizeof *names ? names[form] : NULL;
}

static bool is_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static const char *fault_of_growth(const vxs_growth *growth, uint32_t ground_count) {
    if (!vxs_growth_form_name(growth->form))
        return "form is unknown";
    if (ground_count < 32 && growth->grounds >> ground_count)
        return "grounds names one that the planet lacks";
    if (!is_within(growth->height, 0.1, 100))
        return "height must be from 0.1 to 100";
    if (!is_within(growth->spacing, 1, 1000))
        return "spacing must be from 1 to 1,000";
    if (!is_within(growth->range, 1, 64 * growth->spacing))
        return "range must be from 1 to 64 times the spacing";
    if (!is_within(growth->patch, 4, 1e5))
        return "patch must be from 4 to 100,000";
    if (!is_within(growth->least, 0, 1))
        return "least must be from 0 to 1";
    if (!is_within(growth->most, growth->least, 1))
        return "most must be from the least to 1";
    if (!is_within(growth->density, 0, 1))
        return "density must be from 0 to 1";
    if (!is_within(growth->slope, 0, 90))
        return "slope must be from 0 to 90";
    return is_within(growth->emission, 0, 1) ? NULL : "emission must be from 0 to 1";
}

static const char *fault_of_species(const vxs_species *kind) {
    if (!vxs_species_form_name(kind->form))
        return "form is unknown";
    if (!is_within(kind->herd, 1, 16))
        return "herd must be from 1 to 16";
    if (!is_within(kind->density, 0, 1000))
        return "density must be from 0 to 1,000";
    if (!is_within(kind->height, 0.2, 4))
        return "height must be from 0.2 to 4";
    return is_within(kind->speed, 0.1, 10) ? NULL : "speed must be from 0.1 to 10";
}

vxs_status vxsi_life_check(const vxs_planet_def *def, vxs_error *error) {
    if (def->growth_count > VXS_GROWTHS_MAX)
        return vxsi_fail(error, VXS_INVALID, "growths must be at most %d", VXS_GROWTHS_MAX);
    if (def->species_count > VXS_SPECIES_MAX)
        return vxsi_fail(error, VXS_INVALID, "species must be at most %d", VXS_SPECIES_MAX);
    if (def->sites.spacing != 0 && !is_within(def->sites.spacing, 600, 1e6))
        return vxsi_fail(error, VXS_INVALID, "sites.spacing must be 0, or from 600 to 1,000,000");
    for (uint32_t index = 0; index < def->growth_count; index++) {
        const char *fault = fault_of_growth(&def->growths[index], def->ground_count);
        if (fault)
            return vxsi_fail(error, VXS_INVALID, "growths[%u].%s", index, fault);
    }
    for (uint32_t index = 0; index < def->species_count; index++) {
        const char *fault = fault_of_species(&def->species[index]);
        if (fault)
            return vxsi_fail(error, VXS_INVALID, "species[%u].%s", index, fault);
    }
    return VXS_OK;
}
