#include "volume/fold.h"

VXSI_INLINE uint32_t kind_count(const uint8_t *record) {
    return (record[0] >> 4) + 1u;
}

uint32_t vxsi_fold_size(const uint8_t *record) {
    const vxsi_fold fold = vxsi_fold_open(record);
    const uint32_t bits = fold.stacks_start + kind_count(record) * fold.kept[1] * fold.place_bits;
    return ((uint32_t)(fold.bits - record) + (bits + 7) / 8 + 1) & ~1u;
}

static void find_steps(const vxsi_brick_rows *brick, uint8_t *steps) {
    uint64_t along_x = 0, along_y[8] = {0}, along_z[8] = {0};
    for (uint32_t z = 0; z < 8; z++)
        for (uint32_t y = 0; y < 8; y++)
            along_x |= brick->rows[z][y] ^ brick->rows[z][y] << 8;
    for (uint32_t layer = 1; layer < 8; layer++)
        for (uint32_t other = 0; other < 8; other++) {
            along_y[layer] |= brick->rows[other][layer] ^ brick->rows[other][layer - 1];
            along_z[layer] |= brick->rows[layer][other] ^ brick->rows[layer - 1][other];
        }
    uint32_t x = 0, y = 0, z = 0;
    for (uint32_t layer = 1; layer < 8; layer++) {
        x |= (uint32_t)((along_x >> 8 * layer & 255) != 0) << layer;
        y |= (uint32_t)(along_y[layer] != 0) << layer;
        z |= (uint32_t)(along_z[layer] != 0) << layer;
    }
    memcpy(steps, (uint8_t[]){(uint8_t)x, (uint8_t)y, (uint8_t)z}, 3);
}

static uint8_t find_filled(const vxsi_brick_rows *brick) {
    uint32_t filled = 0;
    for (uint32_t pair = 0; pair < 4; pair++) {
        uint64_t any = 0;
        for (uint32_t z = 0; z < 4; z++)
            for (uint32_t y = 0; y < 4; y++)
                any |= brick->rows[2 * (pair & 2) + z][4 * (pair & 1) + y];
        filled |= (((uint32_t)any != 0) + 2u * (any >> 32 != 0)) << 2 * pair;
    }
    return (uint8_t)filled;
}

/// Some values, each as its place in a list of the distinct ones.
typedef struct glossary {
    uint64_t distinct[VXSI_FOLD_MOST_KINDS + 1];
    uint8_t places[8 * VXSI_FOLD_MOST_KINDS];
    uint32_t distinct_count, count;
} glossary;

/// False if there are too many distinct values.
VXSI_INLINE bool glossary_add(glossary *list, uint64_t value) {
    uint32_t place = 0;
    list->distinct[list->distinct_count] = value;
    while (list->distinct[place] != value)
        place++;
    list->distinct_count += place == list->distinct_count;
    list->places[list->count++] = (uint8_t)place;
    return list->distinct_count <= VXSI_FOLD_MOST_KINDS;
}

static bool list_stacks(const vxsi_brick_rows *brick, const uint8_t *steps, glossary *stacks) {
    for (uint32_t zs = steps[2] | 1u; zs; zs &= zs - 1) {
        uint64_t sheet[8];
        memcpy(sheet, brick->rows[__builtin_ctz(zs)], sizeof sheet);
        vxsi_words_transpose(sheet, 8);
        for (uint32_t xs = steps[0] | 1u; xs; xs &= xs - 1)
            if (!glossary_add(stacks, sheet[__builtin_ctz(xs)]))
                return false;
    }
    return true;
}

static bool list_materials(const glossary *stacks, const uint8_t *steps, glossary *materials) {
    for (uint32_t kind = 0; kind < stacks->distinct_count; kind++)
        for (uint32_t ys = steps[1] | 1u; ys; ys &= ys - 1)
            if (!glossary_add(materials, stacks->distinct[kind] >> 8 * __builtin_ctz(ys) & 255))
                return false;
    return true;
}

/// Returns where the places end. The bits from `start` on must be 0.
static uint32_t put_places(uint8_t *bits, uint32_t start, const glossary *list) {
    const uint32_t width = vxsi_plane_count(list->distinct_count);
    for (uint32_t i = 0; i < list->count; i++, start += width) {
        const uint32_t field = (uint32_t)list->places[i] << start % 8;
        bits[start / 8] |= (uint8_t)field;
        bits[start / 8 + 1] = (uint8_t)(field >> 8);
    }
    return start;
}

uint32_t vxsi_fold_pack(const vxsi_brick_rows *brick, uint8_t *record) {
    vxsi_fold_head head = {.mark = VXSI_FOLD_MARK};
    find_steps(brick, head.steps);
    glossary stacks = {0}, materials = {0};
    if (!list_stacks(brick, head.steps, &stacks) || !list_materials(&stacks, head.steps, &materials))
        return 0;
    head.counts = (uint8_t)(materials.distinct_count - 1 + 16 * (stacks.distinct_count - 1));
    head.filled = find_filled(brick);
    memset(record, 0, VXSI_FOLD_MOST_BYTES);
    memcpy(record, &head, sizeof head);
    uint8_t *next = record + sizeof head;
    for (uint32_t place = 0; place < materials.distinct_count; place++)
        *next++ = (uint8_t)materials.distinct[place];
    put_places(next, put_places(next, 0, &stacks), &materials);
    return vxsi_fold_size(record);
}

/// Each as a byte for each y.
VXSI_INLINE void unpack_stacks(const vxsi_fold *fold, uint32_t kinds, uint64_t *stacks) {
    const uint32_t width = fold->place_bits, stack_bits = fold->kept[1] * width;
    for (uint32_t kind = 0, start = fold->stacks_start; kind < kinds; kind++, start += stack_bits) {
        const uint64_t places = vxsi_word_at(fold->bits + start / 8) >> start % 8;
        uint64_t stack = 0;
        for (uint32_t y = 0; y < 8; y++)
            stack |= (uint64_t)fold->materials[places >> vxsi_fold_rank(fold, 1, y) * width & ((1u << width) - 1)]
                     << 8 * y;
        stacks[kind] = stack;
    }
}

/// The stacks that have one z.
VXSI_INLINE void unpack_sheet(const vxsi_fold *fold, const uint64_t *stacks, uint32_t z, uint64_t *sheet) {
    const uint32_t width = fold->kind_bits, start = vxsi_fold_rank(fold, 2, z) * fold->kept[0] * width;
    const uint64_t kinds = vxsi_word_at(fold->bits + start / 8) >> start % 8;
    for (uint32_t x = 0; x < 8; x++)
        sheet[x] = stacks[kinds >> vxsi_fold_rank(fold, 0, x) * width & ((1u << width) - 1)];
}

void vxsi_fold_unpack(const uint8_t *record, vxsi_brick_rows *brick) {
    const vxsi_fold fold = vxsi_fold_open(record);
    const uint32_t fresh = record[offsetof(vxsi_fold_head, steps) + 2] | 1u;
    uint64_t stacks[VXSI_FOLD_MOST_KINDS] = {0}, sheet[8] = {0};
    unpack_stacks(&fold, kind_count(record), stacks);
    for (uint32_t z = 0; z < 8; z++) {
        if (fresh >> z & 1) {
            unpack_sheet(&fold, stacks, z, sheet);
            vxsi_words_transpose(sheet, 8);
        }
        memcpy(brick->rows[z], sheet, sizeof sheet);
    }
}

uint32_t vxsi_fold_solid_layers(const uint8_t *record, uint32_t axis) {
    const vxsi_fold fold = vxsi_fold_open(record);
    uint64_t stacks[VXSI_FOLD_MOST_KINDS] = {0}, any = 0;
    unpack_stacks(&fold, kind_count(record), stacks);
    uint32_t layers = 0;
    if (axis == 1) {
        for (uint32_t kind = 0; kind < VXSI_FOLD_MOST_KINDS; kind++)
            any |= stacks[kind];
        for (uint32_t y = 0; y < 8; y++)
            layers |= (uint32_t)((any >> 8 * y & 255) != 0) << y;
        return layers;
    }
    for (uint32_t z = 0; z < 8; z++) {
        uint64_t sheet[8];
        unpack_sheet(&fold, stacks, z, sheet);
        for (uint32_t x = 0; x < 8; x++)
            layers |= (uint32_t)(sheet[x] != 0) << (axis ? z : x);
    }
    return layers;
}
