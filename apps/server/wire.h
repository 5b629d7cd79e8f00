// The binary messages of docs/protocol.md. They have no padding, and are little-endian as the core is.
#ifndef SERVER_WIRE_H
#define SERVER_WIRE_H

#include "voxspan/character.h"

enum { WIRE_VERSION = 1, WIRE_NEAR_MAX = 32 };

/// The first byte of a message.
typedef enum wire_kind { WIRE_INPUT = 1, WIRE_STATE = 2, WIRE_SAVE = 3, WIRE_DELTAS = 4 } wire_kind;

typedef struct wire_input {
    uint8_t kind, buttons;
    uint16_t yaw;
    uint32_t sequence;
    int32_t wish[3];
} wire_input;

typedef struct wire_body {
    uint32_t id;
    float offset[3]; ///< From the player's own feet.
    uint16_t yaw;
    uint8_t is_creature, mode;
} wire_body;

/// Only `count` bodies are sent.
typedef struct wire_state {
    uint8_t kind, inputs_waiting;
    uint16_t count;
    uint32_t tick, sequence, revision;
    vxs_point at;
    vxs_character character;
    wire_body bodies[2 * WIRE_NEAR_MAX];
} wire_state;

_Static_assert(sizeof(wire_input) == 20 && sizeof(wire_body) == 20 && offsetof(wire_state, bodies) == 88,
               "the layout is the protocol");

#endif
