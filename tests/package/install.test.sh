#!/usr/bin/env bash
# Unpacks the tarball and the .deb in empty folders, and bakes, finds a path and opens the studio there.
# shellcheck source=tests/package/support.sh
source tests/package/support.sh

use_cmake() {
    local parts=(voxspan host voxspan-shared host-shared) part
    local configure=(cmake -G Ninja -S user/installed -DCMAKE_PREFIX_PATH="$prefix")
    rm -rf found lean
    quietly "${configure[@]}" -B found -DPARTS="$(IFS=';' && echo "${parts[*]}")"
    quietly cmake --build found
    for part in voxspan host; do
        routes static found/$part
        routes shared found/$part-shared
    done

    # No library's needs are another's.
    refuses 'development packages of: zstd, assimp' "${configure[@]}" -B lean "${bare[@]}" -DPARTS=host
    quietly cmake lean -DPARTS='voxspan;host-shared' -DVOXSPAN_ZSTD_LIBRARY="$(cc -print-file-name=libzstd.so)"
    quietly cmake --build lean
    routes static lean/voxspan
}

# link PROGRAM 'PKG-CONFIG ARGUMENTS' [CC ARGUMENT...]
link() {
    local query flags
    read -ra query <<<"$2"
    # Without -r, it undoes pkg-config's escapes of spaces.
    # shellcheck disable=SC2162
    read -a flags < <(PKG_CONFIG_LIBDIR=$lib/pkgconfig pkg-config --cflags --libs "${query[@]}")
    cc user/route.c "${@:3}" "${flags[@]}" -o "$1"
}

use_pkg_config() {
    link core-shared voxspan -Wl,-rpath,"$lib"
    link host-shared voxspan-host -DWITH_HOST -Wl,-rpath,"$lib"
    link core-static '--static voxspan' -static
    link host-static '--static voxspan-host' -DWITH_HOST -Wl,--whole-archive "$lib"/libvoxspan{-host,}.a \
        -Wl,--no-whole-archive,--as-needed
    for part in core host; do
        routes static ./$part-static
        routes shared ./$part-shared
    done
}

open_studio() (
    coproc exec "$program" studio level.vxs --port 0 --no-open
    studio=$COPROC_PID
    trap 'kill "$studio"; wait "$studio" || true' EXIT
    read -r -t 300 line <&"${COPROC[0]}"
    [[ $line =~ http://127\.0\.0\.1:[0-9]+ ]] || fail "The studio said: $line"
    for file in studio.js voxspan.wasm index.html; do
        curl -fsS --noproxy '*' "${BASH_REMATCH[0]}/${file#index.html}" | cmp - "$root/build-web/studio/$file"
    done
)

# The man page must hold each help text, word for word.
read_man_page() {
    local page help command
    groff -man -ww -z "$prefix/share/man/man1/voxspan.1" 2>&1 | diff /dev/null -
    page=$(groff -man -rLL=999n -Tascii -P-cbou "$prefix/share/man/man1/voxspan.1" | tr -s ' \n' ' ')
    for command in '' bake query serve schema 'planet render'; do
        # shellcheck disable=SC2086
        help=$("$program" $command --help | tr -s ' \n' ' ')
        [[ $page == *"${help#Usage: }"* ]] || fail "The man page lacks the help of 'voxspan $command'."
    done
}

# The manual's first steps need no checkout, and its links lead somewhere.
follow_manual() {
    local docs=$prefix/share/doc/voxspan/docs page link
    rm -rf build && cp -r "$prefix/share/voxspan" build
    quietly "$program" bake build/town.json -o build/town.vxs
    quietly "$program" query build/town.vxs --catalog build/kit/catalog.json <"$docs/../examples/kit/house.jsonl"
    grep -q '"complete"' "$work/log" || fail "The example house has no way to its bedroom."
    for page in "$docs"/{.,..,../bindings/*}/*.md; do
        while read -r link; do
            [[ -e ${page%/*}/${link#](} ]] || fail "$page links to ${link#](}, which is not installed."
        done < <(grep -oE '\]\([[:alnum:].][^)#]*' "$page" | grep -v '://')
    done
}

use() {
    prefix=$1 program=$1/bin/voxspan
    lib=$(dirname "$prefix"/lib*/libvoxspan.a)
    echo "In $prefix"
    if grep -rlF "$root/build" "$prefix/bin" "$lib"; then fail "These name the build's folder."; fi
    bake "$program"
    use_cmake
    use_pkg_config
    open_studio
    read_man_page
    follow_manual
}

# Each library that a file of the .deb loads must come from a package that it depends on.
check_depends() {
    local depends library owner
    depends=" $(dpkg-deb -f packages/*.deb Depends)"
    for library in $(readelf -d "$program" "$lib"/*.so | sed -n '/libvoxspan/d; s/.*NEEDED.*\[\(.*\)\]/\1/p' | sort -u); do
        owner=$(dpkg-query -S "*/$(cc -print-multiarch)/$library")
        [[ $depends == *" ${owner%%:*} "* ]] || fail "The .deb needs $library, but depends on$depends"
    done
}

quietly cpack --config "$root/build/CPackConfig.cmake" -B "$work/packages"
rm -r packages/_CPack_Packages

mkdir 'my tools'
tar -xzf packages/*.tar.gz -C 'my tools' --strip-components 1
use "$work/my tools"

if command -v dpkg-deb >/dev/null; then
    dpkg-deb -x packages/*.deb deb
    use "$work/deb/usr"
    check_depends
fi
