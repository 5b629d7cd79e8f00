#include "load/replica.h"

#include "server/wire.h"

#include <inttypes.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static vxs_status fail(vxs_error *error) {
    *error = (vxs_error){VXS_CORRUPT, "a message is not as the protocol has it"};
    return VXS_CORRUPT;
}

vxs_status replica_take_binary(vxs_instance *replica, const char *message, size_t size, vxs_error *error) {
    if (message[0] == WIRE_SAVE)
        return vxs_instance_load(replica, message + 1, size - 1, NULL, error);
    vxs_status status = VXS_OK;
    for (size_t next = 1; status == VXS_OK && next < size;) {
        uint32_t length;
        if (size - next < sizeof length)
            return fail(error);
        memcpy(&length, message + next, sizeof length);
        next += sizeof length;
        status = length <= size - next ? vxs_instance_apply(replica, message + next, length, NULL, error) : fail(error);
        next += length;
    }
    return status;
}

vxs_status replica_take_base64(vxs_instance *replica, const char *text, size_t size, vxs_error *error) {
    bytes delta = {0};
    bytes_append(&delta, NULL, size);
    const int padded = EVP_DecodeBlock((unsigned char *)delta.items, (const unsigned char *)text, (int)size);
    const vxs_status status =
        padded < 3
            ? fail(error)
            : vxs_instance_apply(replica, delta.items,
                                 (size_t)padded - (text[size - 1] == '=') - (text[size - 2] == '='), NULL, error);
    free(delta.items);
    return status;
}

void replica_format_hash(const vxs_world *world, const vxs_instance *replica, char text[17]) {
    snprintf(text, 17, "%016" PRIx64, vxs_world_get_info(world).hash + vxs_instance_get_info(replica).hash);
}
