#include "base/text.h"
#include "collide/zone.h"
#include "nav/search.h"
#include "nav/shore.h"

enum { COST_LIMIT = 256 };

/// Products of factors are kept within this and its inverse, so that sums of floats still tell routes apart.
#define MOST_FACTOR 1e6F

static float bounded(double factor) {
    return (float)(factor > MOST_FACTOR ? MOST_FACTOR : factor < 1 / MOST_FACTOR ? 1 / MOST_FACTOR : factor);
}

static const char *find_fault(const vxs_cost *cost) {
    if (cost->kind > VXS_COST_SWIM)
        return "a cost's kind is none of vxs_cost_kind";
    if (!cost->name && cost->kind <= VXS_COST_ZONE)
        return "the cost of a material or a zone needs its name";
    if (!(cost->factor >= (cost->kind == VXS_COST_LINK ? 0 : 0.001)) ||
        (cost->factor > MOST_FACTOR && __builtin_isfinite(cost->factor)))
        return "a cost's factor must be 0.001 to 1,000,000, or infinite; only a link's may be less";
    return NULL;
}

const char *vxsi_costs_find_fault(const vxs_cost *costs, uint32_t count) {
    const char *fault = count > COST_LIMIT ? "a path may have at most 256 costs"
                        : count && !costs  ? "options.costs is NULL"
                                           : NULL;
    for (uint32_t index = 0; index < count && !fault; index++)
        fault = find_fault(&costs[index]);
    return fault;
}

size_t vxsi_costs_bytes(const vxs_cost *costs, uint32_t count) {
    size_t bytes = count * sizeof *costs;
    for (uint32_t index = 0; index < count; index++)
        bytes += vxsi_text_bytes(costs[index].name);
    return bytes;
}

const vxs_cost *vxsi_costs_copy(const vxs_cost *costs, uint32_t count, void *room) {
    vxs_cost *copy = room;
    char *names = (char *)(copy + count);
    for (uint32_t index = 0; index < count; index++)
        copy[index] = (vxs_cost){vxsi_text_copy(costs[index].name, &names), costs[index].factor, costs[index].kind};
    return copy;
}

/// The product of the factors of one kind for a name. Infinite if any is.
static double factor_of(const vxsi_prices *prices, uint32_t kind, const char *name) {
    double product = 1;
    for (size_t index = 0; index < prices->count; index++) {
        const vxs_cost *cost = &prices->costs[index];
        if (cost->kind != kind || (name && cost->name && strcmp(cost->name, name) != 0))
            continue;
        if (__builtin_isinf(cost->factor))
            return cost->factor;
        product = product < 1e100 ? product * cost->factor : product;
    }
    return product;
}

static void sum_up(vxsi_prices *prices) {
    double material = 1, least = 1, most = 1;
    for (size_t index = 0; index < prices->count; index++) {
        const vxs_cost *cost = &prices->costs[index];
        prices->excludes |= __builtin_isinf(cost->factor) && cost->kind != VXS_COST_LINK && cost->kind != VXS_COST_JUMP;
        if (cost->kind == VXS_COST_LINK || cost->kind == VXS_COST_JUMP)
            continue;
        prices->has_floor_costs |= cost->factor != 1;
        most = __builtin_isfinite(cost->factor) && cost->factor > most ? cost->factor : most;
        if (cost->kind == VXS_COST_MATERIAL)
            material = __builtin_fmin(material, factor_of(prices, cost->kind, cost->name));
        else
            least *= __builtin_fmin(cost->factor, 1);
    }
    const double jump = factor_of(prices, VXS_COST_JUMP, NULL);
    prices->jump = __builtin_isinf(jump) ? __builtin_inff() : bounded(jump);
    prices->least = __builtin_fminf(bounded(least * material), prices->jump);
    prices->leaving = 16 * bounded(most);
}

bool vxsi_prices_read(vxs_search *search, const vxs_cost *costs, uint32_t count) {
    vxsi_prices *prices = &search->prices;
    vxsi_prices_clear(prices);
    if (VXSI_LIKELY(!count))
        return true;
    if (!vxsi_array_reserve(search->allocator, &prices->room, vxsi_costs_bytes(costs, count)))
        return false;
    prices->costs = vxsi_costs_copy(costs, count, prices->room.items);
    prices->count = count;
    sum_up(prices);
    return true;
}

bool vxsi_prices_refresh(vxs_search *search) {
    vxsi_prices *prices = &search->prices;
    const vxs_graph *graph = search->graph;
    prices->differ = prices->has_floor_costs || vxsi_graph_has_deep_water(graph);
    if (VXSI_LIKELY(!prices->differ))
        return true;
    const size_t sheets = graph->sheet_count + vxsi_graph_new_numbers(graph);
    if (++prices->mark == 0) {
        prices->sheets.count = 0;
        prices->mark = 1;
    }
    if (!vxsi_array_reserve(search->allocator, &prices->sheets, sheets))
        return false;
    while (prices->sheets.count < sheets)
        prices->sheets.items[prices->sheets.count++].mark = 0;
    return true;
}

static vxsi_price work_out(const vxs_search *search, const vxsi_rect *rect) {
    const vxsi_prices *prices = &search->prices;
    const vxsi_floor floor = vxsi_rect_floor(search->graph, rect, rect->corner[0], rect->corner[1]);
    const bool is_wet = vxsi_traits_float(floor.gap.traits);
    const char *material = vxs_query_get_material(&search->real, vxsi_traits_material(floor.gap.traits)).name;
    double factor = 1;
    for (size_t index = 0; index < prices->count && __builtin_isfinite(factor); index++) {
        const vxs_cost *cost = &prices->costs[index];
        if (cost->kind == VXS_COST_MATERIAL ? strcmp(cost->name, material) == 0
            : cost->kind == VXS_COST_ZONE
                ? vxsi_zone_holds(&search->real.view, (vxsi_stance){floor.x, floor.z, floor.gap.top}, cost->name)
                : cost->kind == VXS_COST_SWIM && is_wet)
            factor = __builtin_isinf(cost->factor) ? cost->factor : bounded(factor * cost->factor);
    }
    return __builtin_isinf(factor) ? (vxsi_price){prices->leaving, true, is_wet}
                                   : (vxsi_price){(float)factor, false, is_wet};
}

vxsi_price vxsi_rect_price(vxs_search *search, uint32_t number) {
    vxsi_prices *prices = &search->prices;
    if (!prices->differ)
        return (vxsi_price){.factor = 1};
    const vxsi_rect *rect = vxsi_graph_rect_shape(search->graph, number);
    vxsi_known_price *known = &prices->sheets.items[rect->sheet];
    if (known->mark != prices->mark)
        *known = (vxsi_known_price){prices->mark, work_out(search, rect)};
    return known->price;
}

vxsi_price vxsi_sheet_price(vxs_search *search, uint32_t sheet, int32_t x, int32_t z) {
    const vxsi_prices *prices = &search->prices;
    if (prices->differ && prices->sheets.items[sheet].mark == prices->mark)
        return prices->sheets.items[sheet].price;
    const uint32_t *number = vxsi_graph_tile_rects(search->graph, x, z).numbers;
    VXSI_KNOWN(number);
    while (vxsi_graph_rect_shape(search->graph, *number)->sheet != sheet)
        number++;
    return vxsi_rect_price(search, *number);
}

float vxsi_link_factor(const vxsi_prices *prices, const char *name) {
    const double factor = factor_of(prices, VXS_COST_LINK, name);
    return __builtin_isinf(factor) || factor == 0 ? (float)factor : bounded(factor);
}

typedef struct meter {
    vxs_search *search;
    vxsi_price latest;
    vxsi_fare fare; // In shares of the line.
} meter;

static bool charge(void *data, uint32_t rect, float share) {
    meter *self = data;
    const vxsi_price price = vxsi_rect_price(self->search, rect);
    const bool admits = vxsi_price_admits(self->latest, price);
    self->latest = share > 0 || !self->fare.cost ? price : self->latest;
    self->fare.cost += share * price.factor;
    self->fare.dry += price.is_wet ? 0 : share;
    self->fare.is_wet |= price.is_wet;
    return admits;
}

vxsi_fare vxsi_line_price(vxs_search *search, const vxsi_waypoint *from, vxsi_spot to) {
    meter self = {search, {.is_excluded = true}, {VXSI_NONE, 0, 0, false}};
    if (from->rect != VXSI_NONE && vxsi_line_is_followable(from->spot, to))
        self.fare.rect = vxsi_line_visit(search->graph, from, to, charge, &self);
    const float length = vxsi_distance_between(from->spot, to);
    self.fare.cost = self.fare.rect == VXSI_NONE ? __builtin_inff() : self.fare.cost * length;
    self.fare.dry *= length;
    return self.fare;
}

float vxsi_leg_cost(vxs_search *search, const vxsi_waypoint *from, const vxsi_waypoint *to) {
    enum { MOST_DRY = 2 }; // Cells of a swim.
    const vxsi_fare fare = vxsi_line_price(search, from, to->spot);
    return fare.rect == to->rect && !(fare.is_wet && fare.dry > MOST_DRY) ? fare.cost : __builtin_inff();
}
