// One lock for the whole process, for libraries that keep global state.
#ifndef VXSI_SYSTEM_THREADS_H
#define VXSI_SYSTEM_THREADS_H

void vxsi_process_lock(void);
void vxsi_process_unlock(void);

#endif
