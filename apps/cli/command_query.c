#include "cli/commands.h"
#include "cli/picture.h"
#include "requests/requests.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

typedef struct line {
    size_t size;
    /// Room for the longest request with a byte order mark and a carriage return, and a byte that tells it is longer.
    char bytes[REQUEST_BYTES_MAX + sizeof byte_order_mark + 1];
} line;

/// Keeps as much of the next line as fits. False at the end of the input.
static bool read_line(line *in) {
    int byte;
    for (in->size = 0; (byte = getchar_unlocked()) != EOF && byte != '\n';)
        if (in->size < sizeof in->bytes)
            in->bytes[in->size++] = (char)byte;
    return byte != EOF || in->size;
}

static bool is_blank(const char *text, size_t size) {
    while (size && (text[size - 1] == ' ' || text[size - 1] == '\t'))
        size--;
    return size == 0;
}

static bool serve(session *run, responder *answers) {
    const size_t mark_size = sizeof byte_order_mark - 1;
    line in;
    while (read_line(&in)) {
        size_t start = in.size >= mark_size && memcmp(in.bytes, byte_order_mark, mark_size) == 0 ? mark_size : 0;
        size_t size = in.size - start - (in.size && in.bytes[in.size - 1] == '\r');
        if (size <= REQUEST_BYTES_MAX && is_blank(in.bytes + start, size))
            continue;
        char *reply = responder_answer(answers, in.bytes + start, size);
        if (!reply)
            return session_fail(run, "out of memory");
        puts(reply);
        free(reply);
        if (fflush(stdout) != 0)
            return false; // main says why.
    }
    return !ferror(stdin) || session_fail(run, "standard input: %s", strerror(errno));
}

static const char about[] =
    "Reads one JSON request a line from standard input, and writes one JSON reply a line.\n"
    "A bad request gets {\"error\": CAUSE}, and the next is served. Points are [x, y, z].\n\n"
    "  op               takes                      replies\n"
    "  column           at                         spans\n"
    "  floor            at                         y, material, zones\n"
    "  nearest          at, within                 point, material\n"
    "  ray              from, to, blocked_by       hit, distance, point, normal, inside, layer, material\n"
    "  sight            from, to, blocked_by       clear\n"
    "  move             from, to                   arrived, point, material, crossed\n"
    "  path             from, to, exact, partial   status, points, length, legs, links\n"
    "  reach            from, to                   reachable\n"
    "  random           at, within, count, seed    points\n"
    "  fly              from, to, medium, band     status, points, length\n"
    "  add              SHAPE, layer, material     id\n"
    "  carve            SHAPE, layer               id\n"
    "  raise            SHAPE, amount, edge        id\n"
    "  flatten          SHAPE, height, edge        id\n"
    "  gate             SHAPE, open_to, layer      id\n"
    "  zone             SHAPE, name                id\n"
    "  link             name, from, to, both_ways  id\n"
    "  link_gate        name, open_to              changed\n"
    "  change           id, at, yaw, on, open_to   changed\n"
    "  remove           id                         removed\n"
    "  reset                                       reset\n"
    "  hash                                        hash\n"
    "\nWith --catalog:\n\n"
    "  place            piece, PLACING             id, at, yaw, changes; or refused, with\n"
    "  move_piece       id, PLACING                the same\n"
    "  place_blueprint  parts, PLACING             the same\n"
    "  aim              piece or id, from, to      the same, and the placing to send\n"
    "  break            id                         the same, of the broken form\n"
    "  undo, redo                                  changes\n"
    "  pick             from, to                   hit, id, point\n"
    "  piece            id                         piece, at, yaw, owner\n"
    "  pieces, catalog  after, count               pieces, next\n"
    "  capture          ids, at                    parts\n"
    "  plot             SHAPE, owner               id\n"
    "  plots                                       plots\n"
    "  builder          owner, rules, keep_open    owner\n"
    "\nPLACING is at, with yaw, snap, force and dry_run.\n"
    "SHAPE is min and max, with yaw and shape (box or cylinder). Edits last until the program ends.\n"
    "Any request may carry instance (a number), factions, tag (which is echoed), and\n"
    "agent: {radius, height, climb, slope, drop, avoid}.";

bool command_query(session *run, int argc, char **argv) {
    syntax options = {
        .command = "query",
        .usage = "WORLD [--catalog FILE] [OPTION...]",
        .about = about,
        .examples =
            "  echo '{\"op\": \"floor\", \"at\": [3, 10, -4]}' | voxspan query level.vxs\n"
            "  echo '{\"op\": \"path\", \"from\": [0, 0, 0], \"to\": [9, 0, 4], \"agent\": {\"radius\": 1}}' |\n"
            "      voxspan query level.vxs\n"
            "  voxspan query level.vxs < requests.jsonl > replies.jsonl\n"
            "  voxspan query level.vxs --catalog kit.json --picture house.png < house.jsonl\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    const char *catalog = NULL, *picture = NULL;
    render_options view = RENDER_OPTIONS_DEFAULT;
    const option_row rows[] = {
        {"catalog", "FILE", "The pieces to build with", read_text, .target = &catalog},
        {"picture", "OUT.png", "At the end, draw instance 0 as the requests have left it", read_text,
         .target = &picture},
    };
    syntax_add(&options, rows, COUNT_OF(rows));
    picture_add_options(&view, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    const char *world = options.operands[0];
    picture_check_name(&options, world, picture);
    if (!session_start(run) || !session_open_world(run, world) || (catalog && !session_open_catalog(run, catalog)))
        return false;
    responder *answers;
    vxs_error error;
    if (responder_create(run->world, &run->runtime, &answers, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    responder_set_catalog(answers, run->catalog);
    if (isatty(STDIN_FILENO))
        fputs("Type one request a line, such as {\"op\": \"floor\", \"at\": [0, 10, 0]}. Ctrl-D ends.\n", stderr);
    bool served = serve(run, answers);
    view.instance = responder_find_instance(answers, 0);
    view.catalog = run->catalog;
    served = served && (!picture || picture_save(run, &view, world, picture));
    responder_destroy(answers);
    return served;
}
