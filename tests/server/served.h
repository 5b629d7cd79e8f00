// One `voxspan serve` at a time, on loopback, in the scratch folder.
#ifndef TEST_SERVED_H
#define TEST_SERVED_H

#include "cli/program.h"
#include "load/websocket.h"

#include <sqlite3.h>

#define SERVE "voxspan serve field.vxs --catalog kit.json --db site.db --port 0 "

extern struct served {
    pid_t process;
    int port;
    char address[256];
    const char *token; ///< The owner's.
    /// The tests' own copies of the two files.
    vxs_world *world;
    vxs_catalog *catalog;
} served;

/// A group's setup and teardown. "field.vxs" is flat at y = 0, from -80 to 80 in x and z. "kit.json" has a wall of
/// 4 x 3 x 0.25 m that breaks into rubble, and a crate of 1 m. Each has its origin at its least corner.
int served_enter(void **state);
int served_leave(void **state);

/// Kills a server that is left, and deletes its database.
int served_forget(void **state);
#define SERVER_TEST(name) cmocka_unit_test_teardown(name, served_forget)

/// An OBJ file of a box from the origin.
void save_box(const char *name, double x, double y, double z);

/// Starts a command, with standard error in "server.err". Returns the descriptor of its standard output.
int served_launch(const char *command);

/// The same, and waits for its address.
void served_start(const char *command);

/// Sends SIGTERM, and asserts a clean exit.
void served_stop(void);
void served_kill(void);

/// Stands in for a slow disk: the writer waits until this is closed.
sqlite3 *served_stall_writer(void);

/// Stands in for a full disk: no file can be written past so many bytes.
void served_limit_files(uint64_t size);

/// It lasts until the next call, as does the next one's.
const char *served_get_errors(void);

typedef struct page {
    int status;
    const char *head, *body;
    size_t size;
} page;

page served_get(const char *target, const char *headers);
double served_get_metric(const char *name);

/// The HTTP status of an upgrade.
int served_try_upgrade(const char *target, const char *headers);

#endif
