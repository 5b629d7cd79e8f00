// What lives on each style of planet.
#include "terrain/growth.h"

#include "base/mix.h"

/// The roles of the grounds that bear anything.
enum {
    SHORE = 1,
    DRY = 2,
    PLAIN = 4,
    LUSH = 8,
    HIGH = 16,
    SNOW = 32,
    MOIST = PLAIN | LUSH,
    OPEN = DRY | PLAIN,
    LOW = DRY | MOIST,
    INLAND = LOW | HIGH,
    ANY = SHORE | INLAND | SNOW,
};

/// A `vxs_growth` that names roles, and not grounds. Colours are 0xRRGGBB.
typedef struct layer {
    uint8_t form, roles;
    uint16_t decimetres, spacing, range, patch;
    uint8_t least, most, density, slope, emission; ///< In hundredths, but for the slope.
    uint32_t colour, accent, stem;
} layer;

typedef struct animal {
    uint8_t form, decimetres, decimetres_a_second;
    uint32_t colour, accent;
} animal;

typedef struct habitat {
    layer layers[VXS_GROWTHS_MAX];
    animal animals[VXS_SPECIES_MAX];
    uint32_t wall, trim, light;
} habitat;

static const habitat temperate = {
    {{VXS_GROWTH_CONIFER, MOIST | HIGH, 130, 8, 512, 420, 70, 100, 85, 38, 0, 0x25593A, 0x437F45, 0x5A3E2B},
     {VXS_GROWTH_BROADLEAF, LUSH, 105, 10, 512, 420, 16, 72, 75, 32, 0, 0x3C7A2E, 0x9CC447, 0x634630},
     {VXS_GROWTH_BROADLEAF, LOW, 90, 13, 512, 420, 56, 72, 50, 30, 0, 0xC0621F, 0xF2B63C, 0xD9D2C0},
     {VXS_GROWTH_BROADLEAF, PLAIN, 75, 40, 512, 420, 0, 56, 35, 25, 0, 0xD9809F, 0xFBD5E0, 0x4F3A30},
     {VXS_GROWTH_PALM, SHORE, 90, 14, 256, 150, 55, 100, 55, 22, 0, 0x2F7A35, 0x8FC04A, 0x94744E},
     {VXS_GROWTH_BOULDER, ANY, 22, 26, 256, 110, 45, 100, 55, 34, 0, 0x85837F, 0x71903F, 0x5E5C5C},
     {VXS_GROWTH_BUSH, LOW, 14, 6, 128, 420, 34, 100, 35, 33, 0, 0x2B632E, 0x649A3C, 0xC8384A},
     {VXS_GROWTH_FERN, MOIST, 9, 3, 64, 420, 58, 100, 45, 40, 0, 0x28622F, 0x62A043, 0x3B5526},
     {VXS_GROWTH_FLOWER, OPEN, 6, 2, 64, 37, 62, 100, 60, 32, 0, 0xF4F0E6, 0xF7C531, 0x4C8A35},
     {VXS_GROWTH_FLOWER, MOIST, 7, 2, 64, 37, 0, 20, 60, 32, 0, 0x8B62D9, 0xF3DF7A, 0x4C8A35},
     {VXS_GROWTH_GRASS, LOW, 6, 2, 64, 420, 0, 82, 75, 38, 0, 0x437C2F, 0x86AB45, 0x2F5E28},
     {VXS_GROWTH_BOULDER, ANY, 4, 5, 64, 110, 35, 100, 35, 45, 0, 0x908D86, 0xA9A59A, 0x666360}},
    {{VXS_SPECIES_GRAZER, 15, 18, 0xA8703F, 0xF0E2C8},
     {VXS_SPECIES_HOPPER, 6, 26, 0xB9A58C, 0xFAF4EA},
     {VXS_SPECIES_STRIDER, 16, 22, 0xE9E6E0, 0xD9503A}},
    0xE6E0D2,
    0xB5482F,
    0xFFD27A};

static const habitat desert = {
    {{VXS_GROWTH_PALM, LUSH | SHORE, 105, 11, 512, 120, 50, 100, 60, 20, 0, 0x3B7535, 0xA2B94B, 0x8F6C45},
     {VXS_GROWTH_CACTUS, OPEN | HIGH, 55, 15, 512, 330, 48, 100, 50, 26, 0, 0x477A48, 0xEE6E8C, 0x7FA562},
     {VXS_GROWTH_SNAG, OPEN | SHORE, 55, 42, 256, 330, 10, 60, 35, 28, 0, 0x8F785F, 0xD6C4A4, 0x5F4B3A},
     {VXS_GROWTH_BOULDER, ANY, 36, 30, 512, 170, 62, 100, 60, 34, 0, 0xB06A42, 0xDDA56C, 0x7E452E},
     {VXS_GROWTH_BUSH, LOW, 10, 7, 128, 330, 40, 100, 30, 30, 0, 0x76804A, 0xB9B66E, 0xE8C04A},
     {VXS_GROWTH_FERN, MOIST, 11, 6, 128, 330, 76, 100, 40, 30, 0, 0x4E8672, 0xA5C9A0, 0x4A6650},
     {VXS_GROWTH_GRASS, LOW, 6, 3, 64, 330, 35, 100, 45, 30, 0, 0xB59A55, 0xEBD998, 0x8C7440},
     {VXS_GROWTH_BOULDER, ANY, 4, 4, 64, 170, 45, 100, 35, 45, 0, 0xA9714C, 0xD2A374, 0x7E4E36}},
    {{VXS_SPECIES_STRIDER, 18, 30, 0x6B4A36, 0xF0D9A8}, {VXS_SPECIES_CRAWLER, 6, 12, 0x2F7F86, 0xE9B44C}},
    0xEBD3A8,
    0x2C8C94,
    0x8FF0FF};

static const habitat frozen = {
    {{VXS_GROWTH_CONIFER, INLAND | SNOW, 125, 8, 512, 380, 60, 100, 75, 34, 0, 0x1D5045, 0xFAFDFF, 0x47372F},
     {VXS_GROWTH_SNAG, INLAND | SNOW, 70, 24, 256, 380, 40, 66, 45, 32, 0, 0x5B5560, 0xE4EEF7, 0x3A343B},
     {VXS_GROWTH_CRYSTAL, ANY, 60, 20, 512, 380, 0, 16, 55, 38, 15, 0x6FB4E0, 0xDDF6FF, 0x4A7FB5},
     {VXS_GROWTH_BOULDER, ANY, 24, 26, 256, 130, 50, 100, 55, 34, 0, 0x66707F, 0xF2F7FC, 0x474E5C},
     {VXS_GROWTH_BUSH, INLAND | SNOW, 11, 7, 128, 380, 50, 100, 28, 34, 0, 0x35584F, 0xE8F1F8, 0xD0353F},
     {VXS_GROWTH_GRASS, LOW, 5, 3, 64, 45, 65, 100, 50, 30, 0, 0x9C9273, 0xE7E6DC, 0x6F6753},
     {VXS_GROWTH_CRYSTAL, ANY, 8, 5, 64, 380, 0, 24, 35, 40, 15, 0x8CC6EA, 0xEAFAFF, 0x5D92C4}},
    {{VXS_SPECIES_GRAZER, 17, 15, 0x6E625A, 0xF4F1EA}, {VXS_SPECIES_HOPPER, 6, 28, 0xF3F5F8, 0x3A3F4A}},
    0x59657A,
    0xE8712F,
    0xFFB85C};

static const habitat volcanic = {
    {{VXS_GROWTH_SNAG, LOW, 95, 11, 512, 300, 62, 100, 60, 34, 90, 0x2B2526, 0xFF6A1F, 0x171415},
     {VXS_GROWTH_COLUMN, ANY, 65, 24, 512, 300, 0, 26, 60, 28, 0, 0x3B393F, 0x6D666A, 0x222025},
     {VXS_GROWTH_CRYSTAL, ANY, 36, 24, 256, 140, 74, 100, 50, 40, 85, 0x3A1620, 0xFF5A24, 0x17111A},
     {VXS_GROWTH_BOULDER, ANY, 22, 18, 256, 140, 20, 80, 45, 34, 0, 0x3D3737, 0x6B615C, 0x231F20},
     {VXS_GROWTH_FERN, MOIST, 12, 5, 128, 300, 58, 100, 35, 36, 45, 0x6E1C1C, 0xF0702B, 0x2B1616},
     {VXS_GROWTH_GRASS, LOW, 5, 3, 64, 300, 48, 100, 40, 34, 30, 0x4A2A24, 0xD9632B, 0x261B1A},
     {VXS_GROWTH_BOULDER, ANY, 4, 4, 64, 140, 20, 100, 35, 46, 0, 0x353031, 0x5C5350, 0x1F1C1D}},
    {{VXS_SPECIES_CRAWLER, 9, 13, 0x332C2E, 0xFF7A2B}, {VXS_SPECIES_STRIDER, 18, 24, 0x7A2A22, 0xF5B13D}},
    0xB9B5B0,
    0x34323A,
    0x6FE3FF};

static const habitat fungal = {
    {{VXS_GROWTH_MUSHROOM, MOIST | HIGH, 140, 15, 512, 360, 62, 100, 75, 32, 70, 0xC42F6B, 0xFFD9A0, 0xE6D5C8},
     {VXS_GROWTH_MUSHROOM, LOW, 85, 13, 512, 360, 40, 72, 55, 34, 85, 0x2D6FC4, 0x7DFBEA, 0xC7C4E6},
     {VXS_GROWTH_TENDRIL, LOW | SHORE, 65, 14, 256, 360, 8, 36, 45, 34, 100, 0x5B3A9C, 0xFFC95C, 0x2F2159},
     {VXS_GROWTH_BOULDER, ANY, 22, 28, 256, 120, 55, 100, 50, 34, 0, 0x5B4F75, 0x3FB5A0, 0x3B3352},
     {VXS_GROWTH_MUSHROOM, LOW, 15, 6, 128, 360, 42, 100, 40, 38, 60, 0xF08A2E, 0xFFF0B8, 0xEBDCC6},
     {VXS_GROWTH_FERN, MOIST, 11, 4, 64, 360, 48, 100, 45, 38, 25, 0x1F7F80, 0x74EBCB, 0x1E4653},
     {VXS_GROWTH_TENDRIL, LOW | SHORE, 9, 3, 64, 41, 68, 100, 55, 36, 100, 0x2F8F9C, 0xB6FFF0, 0x23485E},
     {VXS_GROWTH_GRASS, INLAND, 6, 2, 64, 360, 0, 60, 60, 36, 15, 0x6A48A8, 0xE08FD6, 0x44307A}},
    {{VXS_SPECIES_HOPPER, 9, 22, 0x46C2B0, 0xFFE9A8},
     {VXS_SPECIES_STRIDER, 19, 16, 0x7B52C7, 0x8CFBE4},
     {VXS_SPECIES_CRAWLER, 6, 10, 0xE0763A, 0x50306E}},
    0xDDE3DC,
    0x2A6F73,
    0xC6FF7A};

static const habitat crystal = {
    {{VXS_GROWTH_CRYSTAL, ANY, 130, 17, 512, 340, 70, 100, 65, 40, 55, 0x7A45D1, 0xF3B8FF, 0x35246E},
     {VXS_GROWTH_CRYSTAL, ANY, 70, 17, 512, 340, 0, 24, 55, 42, 55, 0x1FA3C2, 0xB8FFF4, 0x1B4A80},
     {VXS_GROWTH_BROADLEAF, MOIST, 80, 16, 512, 340, 44, 62, 40, 28, 25, 0x7FB6E0, 0xF2FBFF, 0x3A3358},
     {VXS_GROWTH_COLUMN, ANY, 45, 44, 256, 150, 65, 100, 50, 28, 0, 0x625C8F, 0xC4BEE8, 0x3A3660},
     {VXS_GROWTH_CRYSTAL, ANY, 16, 7, 128, 340, 58, 100, 35, 46, 70, 0xD4479B, 0xFFD6EE, 0x5C2468},
     {VXS_GROWTH_FLOWER, LOW, 7, 3, 64, 43, 70, 100, 55, 32, 90, 0xA8E8FF, 0xFFF6C2, 0x4E5A9C},
     {VXS_GROWTH_CRYSTAL, ANY, 5, 4, 64, 340, 0, 42, 35, 46, 70, 0x3CC0D6, 0xDFFFFA, 0x24608F}},
    {{VXS_SPECIES_CRAWLER, 8, 14, 0x4B3F99, 0x8FF5FF}, {VXS_SPECIES_GRAZER, 16, 20, 0xE4E0F7, 0xD867C4}},
    0x2F2C4D,
    0xD9B65C,
    0xFFE9A3};

enum { NO_CAST = 0x101010 };

/// `cast` has a byte for each channel, by which it is made up to 6% brighter or darker.
static void set_colour(uint8_t colour[3], uint32_t packed, uint64_t cast) {
    for (uint32_t channel = 0; channel < 3; channel++) {
        const uint32_t value =
            (packed >> (16 - 8 * channel) & 0xFF) * (240 + (uint32_t)(cast >> 8 * channel & 31)) >> 8;
        colour[channel] = (uint8_t)(value < UINT8_MAX ? value : UINT8_MAX);
    }
}

static uint32_t grounds_with(const vxs_roles *all, uint32_t roles) {
    const uint32_t materials[] = {all->shore, all->dry, all->plain, all->lush, all->highland, all->snow};
    uint32_t grounds = 0;
    for (uint32_t role = 0; role < sizeof materials / sizeof *materials; role++)
        grounds |= (roles >> role & 1) << materials[role] >> 1;
    return grounds;
}

static vxs_growth growth_of(const vxs_planet_def *def, const layer *from, uint64_t cast) {
    vxs_growth growth = {.form = from->form,
                         .grounds = grounds_with(&def->roles, from->roles),
                         .height = from->decimetres / 10.0,
                         .spacing = from->spacing,
                         .range = from->range,
                         .patch = from->patch,
                         .least = from->least / 100.0,
                         .most = from->most / 100.0,
                         .density = from->density / 100.0,
                         .slope = from->slope,
                         .emission = from->emission / 100.0};
    set_colour(growth.colour, from->colour, cast);
    set_colour(growth.accent, from->accent, NO_CAST);
    set_colour(growth.stem, from->stem, NO_CAST);
    return growth;
}

void vxsi_life_describe(vxs_planet_def *def) {
    static const habitat *const habitats[] = {&temperate, &desert, &frozen, &volcanic, &fungal, &crystal};
    static const uint8_t herds[] = {
        [VXS_SPECIES_GRAZER] = 5, [VXS_SPECIES_HOPPER] = 3, [VXS_SPECIES_STRIDER] = 4, [VXS_SPECIES_CRAWLER] = 2};
    const habitat *home = habitats[def->style];
    const uint64_t cast = vxsi_hash_mix(def->seed, 0x11FE);
    def->growth_count = def->species_count = 0;
    for (const layer *from = home->layers; from < home->layers + VXS_GROWTHS_MAX && from->spacing; from++)
        def->growths[def->growth_count++] = growth_of(def, from, cast);
    for (const animal *from = home->animals; from < home->animals + VXS_SPECIES_MAX && from->decimetres; from++) {
        vxs_species *kind = &def->species[def->species_count++];
        *kind = (vxs_species){.form = from->form,
                              .herd = herds[from->form],
                              .density = 100,
                              .height = from->decimetres / 10.0,
                              .speed = from->decimetres_a_second / 10.0};
        set_colour(kind->colour, from->colour, cast);
        set_colour(kind->accent, from->accent, NO_CAST);
    }
    def->sites.spacing = 4000;
    set_colour(def->sites.colour, home->wall, NO_CAST);
    set_colour(def->sites.accent, home->trim, NO_CAST);
    set_colour(def->sites.light, home->light, NO_CAST);
}
