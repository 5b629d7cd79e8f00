// A small WebSocket client for a server on loopback. The server's tests use it too, as it does only what it is told:
// it can stop reading, or split a message anywhere.
#ifndef LOAD_WEBSOCKET_H
#define LOAD_WEBSOCKET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    FRAME_MORE = 0,
    FRAME_TEXT = 1,
    FRAME_BINARY = 2,
    FRAME_CLOSE = 8,
    FRAME_PING = 9,
    FRAME_PONG = 10,
    FRAME_LAST = 128
};

typedef struct bytes {
    char *items; ///< A zero follows them.
    size_t size, capacity;
} bytes;

/// Ends the program if memory runs out. `items` may be NULL, to make room alone.
void bytes_append(bytes *self, const void *items, size_t size);

typedef struct websocket {
    int socket;
    /// For TLS. NULL: the socket is read and written as it is.
    ssize_t (*transfer)(void *user, void *items, size_t size, bool is_writing);
    void *user;
    bytes received;
    size_t parsed;
    bytes message; ///< The latest whole one, or the next so far.
    int opcode;    ///< Its first frame's.
} websocket;

/// Connects to a port of 127.0.0.1. A read or a write fails once it has waited for a minute.
bool websocket_dial(websocket *self, int port);

/// Sends a GET with more `headers`, each ended by CRLF. Returns the status, or 0. The head is left in `message`, and
/// the start of the body in `received`, from `parsed` on.
int websocket_get(websocket *self, const char *target, const char *headers);

/// The same, asking for the upgrade.
int websocket_upgrade(websocket *self, const char *target, const char *headers);
void websocket_close(websocket *self);

/// `first` is the frame's first byte, such as FRAME_TEXT | FRAME_LAST.
bool websocket_send(websocket *self, int first, const void *items, size_t size);

/// Waits for more bytes. False at their end.
bool websocket_read(websocket *self);

/// Makes `message` the next that has been read in whole, if there is one. Pings are answered.
bool websocket_next(websocket *self);

/// Waits for the next message. False at the end of the connection.
bool websocket_receive(websocket *self);

#endif
