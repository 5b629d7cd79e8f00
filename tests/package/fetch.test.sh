#!/usr/bin/env bash
# Fetches the core from a git URL into a user's project, as FetchContent does, and finds a path there.
# shellcheck source=tests/package/support.sh
source tests/package/support.sh

# A repository of the files as they are now, committed or not.
mkdir origin
cp -r "$root"/{CMakeLists.txt,LICENSE,apps,cmake,examples,host,include,src} origin
export GIT_CONFIG_GLOBAL=/dev/null
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.com commit -qm "Add the sources"
configure=(cmake -G Ninja -S user/fetched -DURL="file://$work/origin")

echo "With xxhash alone"
refuses 'apt-get install libzstd-dev' "${configure[@]}" -B plain "${bare[@]}"
refuses '-DVOXSPAN_HOST=OFF' "${configure[@]}" -B plain -DVOXSPAN_ZSTD=OFF -DVOXSPAN_HOST=ON
quietly "${configure[@]}" -B lone "${bare[@]}" -DVOXSPAN_ZSTD=OFF
quietly cmake --build lone
bake "$VOXSPAN" --uncompressed
routes static lone/route

echo "Nothing leaks"
flags=$(ninja -C lone -t commands route | sed -n 's/^.*cc  *\(.*[^ ]\) *-MD .*user\/route\.c$/\1/p')
[[ $flags == "-I$work/lone/_deps/voxspan-src/include" ]] || fail "route.c is compiled with: $flags"
targets=$(ninja -C lone -t targets all | sed -n '/^cmake_/d; s/^\([^/.]*\): phony$/\1/p' | sort | xargs)
[[ $targets == "all edit_cache rebuild_cache voxspan" ]] || fail "The targets are: $targets"
[[ ! -e lone/compile_commands.json ]] || fail "There is a compile_commands.json."
quietly cmake --install lone --prefix core
[[ ! -e core ]] || fail "The parent installs voxspan."

echo "Installed on request, static alone"
quietly cmake lone -DVOXSPAN_INSTALL=ON
quietly cmake --install lone --prefix core
quietly cmake -G Ninja -S user/installed -B found -DCMAKE_PREFIX_PATH="$work/core" -DPARTS=voxspan
quietly cmake --build found
routes static found/voxspan
refuses 'has no voxspan::host' cmake found -DPARTS=host
read -ra words < <(PKG_CONFIG_LIBDIR=$(dirname core/lib*/pkgconfig/voxspan.pc) pkg-config --cflags --libs voxspan)
cc user/route.c "${words[@]}" -o by-pkg-config
routes static ./by-pkg-config

echo "With zstd, in a parent of shared libraries, unity builds and fast maths"
quietly "${configure[@]}" -B hasty -DBUILD_SHARED_LIBS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_C_FLAGS=-ffast-math \
    -DTOUR="$root/tests/digest/tour_test.c"
quietly cmake --build hasty
bake "$VOXSPAN"
routes static hasty/route
routes shared hasty/route-shared
quietly hasty/tour

echo "MSVC is turned away"
echo 'set(CMAKE_C_COMPILER_ID MSVC)' >as-msvc.cmake
refuses 'clang-cl' cmake hasty -DCMAKE_PROJECT_voxspan_INCLUDE="$work/as-msvc.cmake"
