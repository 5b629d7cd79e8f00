# A toolchain file that builds the core for 64-bit Windows, and runs its tests under wine:
#   cmake -B build-windows --toolchain cmake/mingw-w64.cmake -DVOXSPAN_SHARED=ON
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(VOXSPAN_HOST OFF CACHE BOOL "")
set(VOXSPAN_ZSTD OFF CACHE BOOL "")
