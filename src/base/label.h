// How errors name a part of a scene.
#ifndef VXSI_LABEL_H
#define VXSI_LABEL_H

#include <stdint.h>
#include <stdio.h>

typedef struct vxsi_label {
    char text[300];
} vxsi_label;

static inline vxsi_label vxsi_label_of(const char *kind, const char *name, uint32_t index) {
    vxsi_label label;
    if (name && *name)
        (void)snprintf(label.text, sizeof label.text, "%s \"%.255s\"", kind, name);
    else
        (void)snprintf(label.text, sizeof label.text, "%s %u", kind, index);
    return label;
}

#endif
