# A toolchain file that builds the core for ARM64 Linux, and runs its tests under qemu:
#   cmake -B build-arm64 --toolchain cmake/aarch64-linux.cmake
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
# A processor with NEON and no later extension.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu)

set(VOXSPAN_HOST OFF CACHE BOOL "")
set(VOXSPAN_ZSTD OFF CACHE BOOL "")
