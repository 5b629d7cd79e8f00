#ifndef VXSI_SYSTEM_GLOB_H
#define VXSI_SYSTEM_GLOB_H

#include <stdbool.h>

/// Whether a name fits a shell's pattern, in any letter case. Both are UTF-8, whatever the program's locale is.
bool vxsi_glob_fits(const char *pattern, const char *name);

#endif
