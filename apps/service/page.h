// The studio's page, whose files are part of the program.
#ifndef SERVICE_PAGE_H
#define SERVICE_PAGE_H

typedef struct page_file {
    const char *name;
    const char *start, *end;
} page_file;

/// They end with a NULL name. The build writes them, from the folder VOXSPAN_PAGE; see cmake/page.cmake.
extern const page_file page_files[];

#endif
