#!/usr/bin/env bash
# Each public header compiles alone, as old and new C and C++, with gcc and clang. Its macros can be used, and C++ finds
# its functions in the libraries.
set -euo pipefail
shopt -s nullglob
libraries=$(dirname "${VOXSPAN:-$PWD/build/voxspan}")/lib
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# The names of a header's own functions, as the compiler sees them. A comment may name another header's.
list_functions() {
    gcc -fpreprocessed -dD -E -P -w "$1" | grep -v '^ *#' | tr '\n' ' ' | grep -oE 'VXS_API [^(;]*\(' |
        grep -oE '\w+\($' | tr -d '(' || true
}

# A source that includes a header twice, and uses each of its macros and functions.
write_user() {
    local header=$1 name=$2 macro type
    printf '#include <%s>\n' "${header#include/}" "${header#include/}"
    echo "void use_$name(void (*take)(void (*function)(void)));"
    echo "void use_$name(void (*take)(void (*function)(void))) {"
    echo "    (void)take;"
    sed -n 's/^#define \(VXS_\w*\) .*/\1/p' "$header" | while read -r macro; do
        case $macro in
        VXS_API) ;;
        *_DEFAULT)
            type=${macro%_DEFAULT}
            echo "    { static const ${type,,} value = $macro; (void)value; }"
            ;;
        *) echo "    (void)($macro);" ;;
        esac
    done
    echo "#ifdef __cplusplus"
    list_functions "$header" | sed 's/.*/    take(reinterpret_cast<void (*)()>(&));/'
    echo "#endif"
    echo "}"
}

for header in include/voxspan/*.h include/voxspan/*/*.h; do
    name=${header//[^a-z]/_}
    write_user "$header" "$name" >"$folder/$name.c"
done
used=$(cat "$folder"/*.c | grep -c reinterpret_cast)
exported=$(nm -D --defined-only "$libraries"/libvoxspan{,-host}.so | grep -c ' vxs_')
((used == exported)) || {
    echo "The headers declare $used functions, and the libraries export $exported." >&2
    exit 1
}

strict=(-Iinclude -pedantic -Wall -Wextra -Wshadow -Wundef -Wconversion -Werror)
for compiler in gcc clang; do
    for standard in c99 c2x; do
        $compiler -std=$standard "${strict[@]}" -Wstrict-prototypes -fsyntax-only "$folder"/*.c
    done
done
strict+=(-Wold-style-cast -x c++)
g++ -std=c++20 "${strict[@]}" -fsyntax-only "$folder"/*.c
clang++ -std=c++11 "${strict[@]}" -fsyntax-only "$folder"/*.c
clang++ -std=c++20 "${strict[@]}" -fsyntax-only "$folder"/*.c

cat >"$folder/main.cpp" <<'END'
#include <voxspan/host.h>
#include <string.h>
int main() {
    const vxs_agent agent = VXS_AGENT_DEFAULT;
    return strcmp(vxs_version_get(), VXS_VERSION) != 0 || agent.size != sizeof agent;
}
END
g++ -std=c++11 "${strict[@]}" "$folder"/*.c "$folder/main.cpp" -o "$folder/program" \
    -L"$libraries" -Wl,-rpath,"$libraries" -lvoxspan-host -lvoxspan
"$folder/program"
