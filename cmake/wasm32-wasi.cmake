# A toolchain file that builds the core for WebAssembly, with clang, lld and wasi-libc:
#   cmake -B build-wasm --toolchain cmake/wasm32-wasi.cmake
# Add -DCMAKE_SYSROOT=FOLDER if clang does not find wasi-libc by itself.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory")
if(NOT CMAKE_SYSROOT AND EXISTS /usr/include/wasm32-wasi)
  # Debian's clang would also search /usr/include, and take glibc's header for any that wasi-libc lacks.
  string(APPEND CMAKE_C_FLAGS_INIT " -nostdlibinc -isystem /usr/include/wasm32-wasi")
endif()
# With the stack first in memory, overflowing it traps instead of overwriting data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576 -Wno-unused-command-line-argument")
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --experimental-wasi-unstable-preview1
                                  ${CMAKE_CURRENT_LIST_DIR}/run-wasi.js)

set(VOXSPAN_HOST OFF CACHE BOOL "")
set(VOXSPAN_ZSTD OFF CACHE BOOL "")
