#!/usr/bin/env bash
# Sward as it is shipped: this build installed, and a shared build of its source package.
# Usage: package.sh SOURCES BUILD
sources=$1
build=$2
# shellcheck source=tests/common.sh
source "$(dirname "$0")/common.sh"

export CMAKE_GENERATOR=Ninja

quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "$* said: $(cat "$scratch/log")"
}

# installs BUILD PREFIX: by way of another folder, since a prefix must bear moving.
installs() {
    quietly cmake --install "$1" --prefix "$scratch/elsewhere"
    mv elsewhere "$2"
}

# serves PREFIX: outside projects build and run, by find_package and by pkg-config.
serves() {
    local prefix=$scratch/$1 flags
    quietly cmake -S outside -B "$1-user" -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build "$1-user"
    quietly "$1-user/files"
    quietly cmake -S examples -B "$1-examples" -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build "$1-examples"
    quietly "$sources/tests/examples.sh" "$scratch/$1-examples"/{server,deferred}

    local -x PKG_CONFIG_PATH LD_LIBRARY_PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name sward.pc)")
    LD_LIBRARY_PATH=$(pkg-config --variable=libdir sward)
    for pair in examples/server:sward-render outside/files:sward-io; do
        read -ra flags < <(pkg-config --cflags --libs "${pair#*:}")
        quietly cc "${pair%:*}.c" "${flags[@]}" -o program
        quietly ./program
    done
    [[ $(pkg-config --libs --static sward-render | xargs -n 1 | grep '^-l' | xargs) == \
        '-lsward-render -lsward -lm' ]] || fail "the renderer asks for another library"
}

cp -r "$sources/tests/outside" "$sources/examples" .

installs "$build" built
serves built
version=$(built/bin/sward --version)
[[ -n $(find built -name sward.pc -exec grep -x "Version: ${version##* }" {} +) ]] ||
    fail "the packages' version is not that of $version"
for header in built/include/sward/*.h built/include/sward/shader/*.h; do
    quietly c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I built/include \
        -x c++ - <<<"#include <${header#built/include/}>"
done

quietly cpack --config "$build/CPackSourceConfig.cmake" -G TGZ -B archives
mkdir unpacked
tar -xf archives/*.tar.gz -C unpacked --strip-components=1
[[ -d unpacked/generated && ! -e unpacked/.git && ! -e unpacked/build ]] ||
    fail "the source package holds $(ls -A unpacked)"

# As part of another project, it looks for no library of files or windows.
quietly cmake -S outside -B nested -DFOLDER="$scratch/unpacked"
grep -iE '^[^/#]*(pkg_config|assimp|sqlite|glfw|vulkan_library)[^=]*=' nested/CMakeCache.txt &&
    fail "a nested build looked for those"

# Unoptimised, to be quick.
quietly cmake -S unpacked -B unpacked/build -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON \
    -DSWARD_BUILD_BENCH=OFF -DSWARD_BUILD_EXAMPLES=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --build unpacked/build -- -t commands | grep -E '/(glslc|spirv-cross) ' &&
    fail "the source package needs shader tools"
quietly cmake --build unpacked/build
installs unpacked/build shared
rm -r unpacked

serves shared
quietly shared/bin/sward render examples/scenes/fire.json --size 160x90 -o demo.png --stats stats.json
holds stats.json '.grass_drawn > 1000'

{
    cat shared/include/sward/*.h | tr '\n' ' ' | grep -oP 'SWARD_API [^(;#]*\b\Ksward_\w+(?=\()'
    grep '^sward_' "$sources/src/private-exports.txt"
} | sort >declared
nm -D --defined-only --format=just-symbols shared/lib/libsward*.so | sort >exported
diff declared exported || fail "the libraries export other names than they declare"
nm -D --undefined-only --format=just-symbols shared/lib/libsward-*.so >called
grep '^sward_' "$sources/src/private-exports.txt" | grep -vxFf called &&
    fail "those private exports are no longer needed"
readelf -d shared/lib/libsward{,-render}.so | grep NEEDED | grep -vE '\[lib(c|m|sward)\.so' &&
    fail "the core or the renderer needs those"
exit 0
