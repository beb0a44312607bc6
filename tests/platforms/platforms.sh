# The platforms that `run` knows. The others' hashes are compared with those of the first.
all=(gcc one-wide avx512 gcc-9 gcc-11 gcc-16 clang-13 clang-22 aarch64 aarch64-clang windows wasm
    wasm-simd)
quick=(gcc aarch64 one-wide)

# describe NAME: sets what differs from the defaults at the top.
describe() {
    compiler=g++
    standard=17
    flags=
    optimisation=-O0
    libraries=debian # or newest: the releases that CMake fetches where none are installed
    packages=()      # from Debian
    conda=()         # from conda-forge, into $work/NAME-tools
    cpu=             # a feature that this processor must have
    target=()        # CMake's arguments for a cross build

    local tools=$work/$1-tools/bin
    local aarch64=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64)
    local wasm=(--toolchain /usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake
        "-DCMAKE_CROSSCOMPILING_EMULATOR=node;--no-experimental-fetch"
        "-DCMAKE_EXE_LINKER_FLAGS=-O1 -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sINITIAL_MEMORY=1GB")

    case $1 in
    gcc) ;;
    one-wide) compiler=clang++ packages=(clang) flags="-DONAGER_NO_SIMD" ;;
    avx512) flags=-march=x86-64-v4 cpu=avx512vl optimisation=-O2 ;;
    gcc-9)
        compiler=$tools/x86_64-conda-linux-gnu-g++ conda=(gxx_impl_linux-64=9)
        # It overlooks uses in the branch that `if constexpr` drops.
        flags="-Wno-unused-but-set-parameter -Wno-unused-but-set-variable"
        ;;
    gcc-11) compiler=g++-11 packages=(g++-11) flags=-march=x86-64-v2 cpu=sse4_2 standard=20 ;;
    gcc-16)
        compiler=$tools/x86_64-conda-linux-gnu-g++ conda=(gxx_impl_linux-64=16) standard=23
        # It warns about std::sort's branch for long arrays, where a test passes three items.
        flags="-march=x86-64-v3 -Wno-error=array-bounds" cpu=avx2 libraries=newest optimisation=-O2
        target=(-DCMAKE_EXE_LINKER_FLAGS=-static-libstdc++)
        ;;
    clang-13) compiler=clang++-13 packages=(clang-13) flags=-mavx cpu=avx ;;
    clang-22)
        compiler=clang++-22 packages=(clang-22) standard=23
        flags=-march=x86-64-v3 cpu=avx2 optimisation=-O2
        ;;
    aarch64)
        compiler=aarch64-linux-gnu-g++ packages=(g++-aarch64-linux-gnu qemu-user)
        target=("${aarch64[@]}") optimisation=-O2
        ;;
    aarch64-clang)
        compiler=clang++-22 packages=(clang-22 g++-aarch64-linux-gnu qemu-user)
        target=("${aarch64[@]}" -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu)
        libraries=newest optimisation=-O1
        ;;
    windows)
        compiler=x86_64-w64-mingw32-g++-posix packages=(g++-mingw-w64-x86-64-posix wine wine64)
        target=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_EXE_LINKER_FLAGS=-static
            -DCMAKE_CROSSCOMPILING_EMULATOR=wine)
        optimisation=-O1
        ;;
    wasm)
        compiler=em++ packages=(emscripten) flags="-pthread -fexceptions"
        target=("${wasm[@]}") optimisation=-O1
        ;;
    wasm-simd)
        compiler=em++ packages=(emscripten) flags="-pthread -fexceptions -msimd128"
        target=("${wasm[@]}") libraries=newest optimisation=-O1
        ;;
    *)
        echo "There is no platform '$1'. Choose from: ${all[*]}" >&2
        exit 2
        ;;
    esac
}
