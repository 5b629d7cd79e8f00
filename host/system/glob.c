#include "system/glob.h"

#include <fnmatch.h>
#include <locale.h>
#include <pthread.h>

static locale_t unicode;

static void load_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

bool vxsi_glob_fits(const char *pattern, const char *name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    locale_t before = uselocale(unicode);
    const bool fits = fnmatch(pattern, name, FNM_CASEFOLD) == 0;
    uselocale(before);
    return fits;
}
