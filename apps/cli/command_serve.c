#include "cli/commands.h"
#include "requests/reply.h"
#include "server/server.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

static const char *read_host(const option_row *row, const char *text) {
    struct in6_addr address;
    text = strcmp(text, "localhost") == 0 ? "127.0.0.1" : text;
    *(const char **)row->target = text;
    return inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1
               ? NULL
               : "an address of this machine, such as 127.0.0.1, 0.0.0.0 or ::";
}

static const char *read_origin(const option_row *row, const char *text) {
    static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_:[]";
    server_options *options = row->target;
    const char *host = strncmp(text, "http://", 7) == 0 ? text + 7 : strncmp(text, "https://", 8) == 0 ? text + 8 : "";
    const size_t length = strspn(host, letters);
    if (!length || (host[length] && strcmp(host + length, "/") != 0))
        return "a scheme and a host, such as https://game.example";
    if (options->origin_count == SERVER_ORIGINS_MAX)
        return "at most 16 origins";
    options->origins[options->origin_count++] = text;
    return NULL;
}

static const char *read_rules(const option_row *row, const char *text) {
    uint32_t *rules = row->target;
    *rules = 0;
    if (strcmp(text, "none") == 0)
        return NULL;
    for (size_t length; *text; text += length + strspn(text + length, ", ")) {
        char name[16];
        length = strcspn(text, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        if (!reply_find_rule(name))
            return "none, or any of support, owners and own_plot, with commas between";
        *rules |= reply_find_rule(name);
    }
    return NULL;
}

static const char *read_way(const option_row *row, const char *text) {
    server_options *options = row->target;
    double ends[6];
    size_t count = 0;
    if (!parse_numbers(text, ends, COUNT_OF(ends), &count) || count != COUNT_OF(ends))
        return "two points, such as 0,0,0,20,0,5";
    if (options->keep_open_count == SERVER_WAYS_MAX)
        return "at most 64 ways";
    options->keep_open[options->keep_open_count++] =
        (vxs_segment){{ends[0], ends[1], ends[2]}, {ends[3], ends[4], ends[5]}};
    return NULL;
}

static void add_options(syntax *line, server_options *options, const char **catalog) {
    server_limits *limits = &options->limits;
    const option_row rows[] = {
        {"db", "FILE", "The database, which is made if it is missing", read_text, .target = &options->database},
        {"catalog", "FILE", "The pieces to build with", read_text, .target = catalog},
        {"host", "ADDRESS", "Where to listen (default 127.0.0.1: this machine alone)", read_host,
         .target = &options->host},
        {"port", "N", "0 takes any that is free (default 7420)", read_count, &options->port, .range = {0, 65535}},
        {"cert", "FILE", "A PEM certificate chain, to serve with TLS", read_text, .target = &options->certificate},
        {"key", "FILE", "Its PEM private key", read_text, .target = &options->private_key},
        {"origin", "URL", "Let that site's pages connect too. May be repeated", read_origin, .target = options},
        {"rules", "LIST", "Any of support, owners, own_plot; or none (default owners)", read_rules,
         .target = &options->rules},
        {"keep-open", "FROM,TO", "Refuse what would cut the last way between two points. May be repeated", read_way,
         .target = options},
        {"creatures", "N", "Start so many round the spawn", read_count, &options->creatures,
         .range = {0, SERVER_CREATURES_MAX}},
        {"max-clients", "N", "Connections (default 1024)", read_count, &limits->clients, .range = {1, 16384}},
        {"max-rate", "N", "Requests a second from one client (default 500)", read_count, &limits->rate,
         .range = {1, 1e6}},
        {"max-queue", "KIB", "What may wait to be sent to one client (default 4096)", read_count, &limits->queue_kib,
         .range = {256, 1 << 20}},
        {"max-instances", "N", "Instances with edits (default 64)", read_count, &limits->instances, .range = {1, 4096}},
        {"max-pieces", "N", "Pieces and other objects in an instance (default 200000)", read_count, &limits->pieces,
         .range = {1, 1 << 20}},
        {"max-profiles", "N", "Agents that have a graph for paths (default 4)", read_count, &limits->profiles,
         .range = {1, 8}},
        {"max-effort", "N", "Nodes that one search may expand (default 200000)", read_count, &limits->effort,
         .range = {1, 1e9}},
    };
    syntax_add(line, rows, COUNT_OF(rows));
}

bool command_serve(session *run, int argc, char **argv) {
    syntax line = {
        .command = "serve",
        .usage = "WORLD --db FILE [--catalog FILE] [OPTION...]",
        .about =
            "Runs a server on which players walk and build together. Its first line is the owner's address.\n"
            "A WebSocket at /ws?token=TOKEN takes the requests of 'voxspan query', and more: see docs/protocol.md.\n"
            "An edit is in the database before it is confirmed. Ctrl-C or SIGTERM stops it cleanly.",
        .examples = "  voxspan serve town.vxs --catalog kit.json --db town.db\n"
                    "  voxspan serve town.vxs --catalog kit.json --db town.db --host 0.0.0.0 --port 8443 \\\n"
                    "      --cert chain.pem --key key.pem --rules support,owners\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    server_options options = {
        .host = "127.0.0.1", .port = 7420, .rules = VXS_RULE_OWNERS, .limits = SERVER_LIMITS_DEFAULT};
    const char *catalog = NULL;
    add_options(&line, &options, &catalog);
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    if (!options.database)
        syntax_refuse(&line, "serve needs --db FILE, to keep what is built");
    if (!options.certificate != !options.private_key)
        syntax_refuse(&line, "TLS needs both --cert and --key");
    options.world_path = line.operands[0];
    if (!session_start(run) || !session_open_world(run, options.world_path) ||
        (catalog && !session_open_catalog(run, catalog)))
        return false;
    options.world = run->world;
    options.catalog = run->catalog;
    options.catalog_path = catalog;
    options.runtime = &run->runtime;
    vxs_error error;
    server *started = server_start(&options, &error);
    if (!started)
        return session_fail(run, "%s", error.message);
    session_defer_interrupts();
    printf("%s\n", server_get_address(started));
    if (fflush(stdout) == 0) // Else main says why.
        server_run(started, session_is_interrupted, NULL);
    server_destroy(started);
    return true;
}
