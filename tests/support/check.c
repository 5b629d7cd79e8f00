#include "support/check.h"

#include <stdlib.h>

_Noreturn void fail_here(const char *file, int line) {
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near(double got, double want, double within, const char *file, int line) {
    if (fabs(got - want) <= within)
        return;
    print_error("got %.9g, want %.9g within %g", got, want, within);
    fail_here(file, line);
}
