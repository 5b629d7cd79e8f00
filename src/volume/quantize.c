// The cluster that strays most from its mean is cut there, again and again.
#include "volume/quantize.h"

typedef struct cluster {
    vxsi_colour_sample *samples;
    size_t count;
    uint64_t weight;
    double stray; ///< 0 if it has one colour.
    uint32_t mean;
    int shift;         ///< Of the channel to cut,
    uint32_t last_low; ///< and the highest value of its lower half.
} cluster;

static cluster measure(vxsi_colour_sample *samples, size_t count) {
    cluster made = {.samples = samples, .count = count};
    for (size_t index = 0; index < count; index++)
        made.weight += samples[index].weight;
    VXSI_KNOWN(made.weight);
    for (int shift = 0; shift < 24; shift += 8) {
        uint64_t sum = 0;
        for (size_t index = 0; index < count; index++)
            sum += (uint64_t)samples[index].weight * (samples[index].colour >> shift & 255);
        const double mean = (double)sum / (double)made.weight;
        double stray = 0;
        for (size_t index = 0; index < count; index++) {
            const double gap = (samples[index].colour >> shift & 255) - mean;
            stray += samples[index].weight * gap * gap;
        }
        made.mean |= (uint32_t)(mean + 0.5) << shift;
        if (stray > made.stray && stray > 0.25) { // Two values stray by a half at least; less is rounding.
            made.stray = stray;
            made.shift = shift;
            made.last_low = (uint32_t)(sum / made.weight);
        }
    }
    return made;
}

/// Returns the upper half.
static cluster cut(cluster *whole) {
    vxsi_colour_sample *samples = whole->samples;
    size_t low = 0;
    for (size_t index = 0; index < whole->count; index++) {
        const vxsi_colour_sample sample = samples[index];
        if ((sample.colour >> whole->shift & 255) <= whole->last_low) {
            samples[index] = samples[low];
            samples[low++] = sample;
        }
    }
    const cluster upper = measure(samples + low, whole->count - low);
    *whole = measure(samples, low);
    return upper;
}

void vxsi_quantizer_learn(vxsi_quantizer *quantizer, vxsi_colour_sample *samples, size_t count) {
    cluster clusters[255];
    clusters[0] = measure(samples, count);
    for (quantizer->count = 1; quantizer->count < 255; quantizer->count++) {
        cluster *worst = clusters;
        for (uint32_t index = 1; index < quantizer->count; index++)
            worst = clusters[index].stray > worst->stray ? &clusters[index] : worst;
        if (worst->stray == 0)
            break;
        clusters[quantizer->count] = cut(worst);
    }
    uint32_t heaviest = 0;
    for (uint32_t index = 0; index < quantizer->count; index++) {
        quantizer->colours[index + 1] = clusters[index].mean;
        heaviest = clusters[index].weight > clusters[heaviest].weight ? index : heaviest;
    }
    quantizer->commonest = (uint8_t)(heaviest + 1);
}

uint8_t vxsi_quantizer_find(vxsi_quantizer *quantizer, uint32_t colour) {
    uint32_t *known = &quantizer->cache[(colour * 0x9E3779B1U >> 16) % VXSI_QUANTIZER_CACHE];
    if (*known && *known >> 8 == colour)
        return (uint8_t)*known;
    int32_t best = INT32_MAX;
    for (uint32_t material = 1; material <= quantizer->count; material++) {
        int32_t distance = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            const int32_t gap =
                (int32_t)(quantizer->colours[material] >> shift & 255) - (int32_t)(colour >> shift & 255);
            distance += gap * gap;
        }
        best = vxsi_min(best, distance << 8 | (int32_t)material);
    }
    *known = colour << 8 | (uint8_t)best;
    return (uint8_t)best;
}
