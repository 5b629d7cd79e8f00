#include "load/websocket.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10 };

void bytes_append(bytes *self, const void *items, size_t size) {
    if (!self->items || self->size + size >= self->capacity) {
        self->capacity = 2 * (self->size + size) + 1;
        char *grown = realloc(self->items, self->capacity);
        if (!grown)
            abort();
        self->items = grown;
    }
    if (items) {
        memcpy(self->items + self->size, items, size);
        self->size += size;
    }
    self->items[self->size] = '\0';
}

bool websocket_dial(websocket *self, int port) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const struct timeval patience = {.tv_sec = 60};
    const int on = 1;
    *self = (websocket){.socket = socket(AF_INET, SOCK_STREAM, 0)};
    return self->socket >= 0 && setsockopt(self->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           setsockopt(self->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
           setsockopt(self->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
           connect(self->socket, (const struct sockaddr *)&address, sizeof address) == 0;
}

static bool write_all(websocket *self, char *items, size_t size) {
    for (ssize_t written; size; items += written, size -= (size_t)written) {
        written = self->transfer ? self->transfer(self->user, items, size, true)
                                 : send(self->socket, items, size, MSG_NOSIGNAL);
        if (written <= 0)
            return false;
    }
    return true;
}

bool websocket_read(websocket *self) {
    bytes *in = &self->received;
    bytes_append(in, NULL, READ_BYTES);
    memmove(in->items, in->items + self->parsed, in->size -= self->parsed);
    self->parsed = 0;
    const ssize_t size = self->transfer ? self->transfer(self->user, in->items + in->size, READ_BYTES, false)
                                        : recv(self->socket, in->items + in->size, READ_BYTES, 0);
    in->size += size > 0 ? (size_t)size : 0;
    in->items[in->size] = '\0';
    return size > 0;
}

int websocket_get(websocket *self, const char *target, const char *headers) {
    char request[2048];
    const int size = snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n", target, headers);
    if (size >= (int)sizeof request || !write_all(self, request, (size_t)size))
        return 0;
    const char *end = NULL;
    while (!end && websocket_read(self))
        end = strstr(self->received.items, "\r\n\r\n");
    if (!end)
        return 0;
    self->parsed = (size_t)(end + 4 - self->received.items);
    bytes_append(&self->message, self->received.items, self->parsed);
    return (int)strtol(self->message.items + strcspn(self->message.items, " "), NULL, 10);
}

int websocket_upgrade(websocket *self, const char *target, const char *headers) {
    char all[1536];
    snprintf(all, sizeof all,
             "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: dm94c3BhbiBsb29wYmFjaw==\r\n%s",
             headers);
    return websocket_get(self, target, all);
}

void websocket_close(websocket *self) {
    if (self->socket >= 0)
        close(self->socket);
    free(self->received.items);
    free(self->message.items);
    *self = (websocket){.socket = -1};
}

/// A mask guards the caches of proxies, and loopback has none. So it is all zero.
bool websocket_send(websocket *self, int first, const void *items, size_t size) {
    const int length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
    uint8_t head[14] = {(uint8_t)first, (uint8_t)(128 | (length_bytes == 0 ? size : length_bytes == 2 ? 126 : 127))};
    for (int index = 0; index < length_bytes; index++)
        head[1 + length_bytes - index] = (uint8_t)((uint64_t)size >> 8 * index);
    bytes frame = {0};
    bytes_append(&frame, head, 6 + (size_t)length_bytes);
    bytes_append(&frame, items, size);
    const bool is_sent = write_all(self, frame.items, frame.size);
    free(frame.items);
    return is_sent;
}

bool websocket_next(websocket *self) {
    for (size_t left; (left = self->received.size - self->parsed) >= 2;) {
        const uint8_t *head = (const uint8_t *)self->received.items + self->parsed;
        const size_t head_size = head[1] == 126 ? 4 : head[1] == 127 ? 10 : 2;
        size_t size = head_size == 2 ? head[1] : 0;
        for (size_t index = 2; index < head_size && index < left; index++)
            size = size << 8 | head[index];
        if (left < head_size || left - head_size < size)
            break;
        self->parsed += head_size + size;
        const int opcode = head[0] & 15;
        if (opcode == FRAME_PING)
            websocket_send(self, FRAME_PONG | FRAME_LAST, head + head_size, size);
        if (opcode > FRAME_CLOSE)
            continue;
        if (opcode != FRAME_MORE) {
            self->opcode = opcode;
            self->message.size = 0;
        }
        bytes_append(&self->message, head + head_size, size);
        if (head[0] & FRAME_LAST)
            return true;
    }
    return false;
}

bool websocket_receive(websocket *self) {
    while (!websocket_next(self))
        if (!websocket_read(self))
            return false;
    return true;
}
