# Cross-builds the libraries for Windows into $DEPS/windows/prefix. Sourced by ./dev.
#
# Each library has a function cross_NAME, which runs in an empty folder of its own. It runs again
# only when its text changes, and a build that was interrupted goes on where it stopped.

WINDOWS=$(realpath -m "$DEPS/windows") # Qt refuses to build under a symbolic link.
WINDOWS_PREFIX=$WINDOWS/prefix

# unpack PACKAGE: Debian's source, with its patches, into ./source. Keeps its list of licences.
unpack() {
    if [[ ! -d source ]]; then
        private_apt source --download-only "$1"
        rm -rf part && dpkg-source -q --no-check -x ./*.dsc part && mv part source
    fi
    install -Dm644 source/debian/copyright "$WINDOWS_PREFIX/licences/$1/copyright"
}

# cross_build CMAKE_ARGS...: builds ./source, and installs it.
cross_build() {
    cmake -S source -B build -G Ninja -Wno-dev --toolchain "$ROOT/packaging/windows/mingw.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$WINDOWS_PREFIX" \
        -DCMAKE_FIND_ROOT_PATH="$WINDOWS_PREFIX" -DBUILD_TESTING=OFF "$@"
    cmake --build build --parallel "$JOBS"
    cmake --install build --strip
}

# describe PACKAGE TARGET [LINK]: a CMake package for files that came without one.
describe() {
    mkdir -p "$WINDOWS_PREFIX/lib/cmake/$1"
    cat >"$WINDOWS_PREFIX/lib/cmake/$1/$1Config.cmake" <<CMAKE
add_library($2 INTERFACE IMPORTED)
target_include_directories($2 INTERFACE "$WINDOWS_PREFIX/include")
target_link_libraries($2 INTERFACE ${3:-})
CMAKE
}

cross_qt6-base() {
    local feature off=()
    for feature in avx columnview concurrent dbus dial dnslookup dtls gif jpeg lcdnumber mdiarea \
        networkdiskcache networklistmanager sql tabletevent textodfwriter tuiotouch vulkan wizard xml; do
        off+=("-DFEATURE_$feature=OFF")
    done
    unpack qt6-base
    # Turning the direct2d feature off breaks the link, so only its plugin is left out.
    sed -i '/add_subdirectory(direct2d)/d' source/src/plugins/platforms/CMakeLists.txt
    cross_build "${off[@]}" -DINPUT_opengl=no -DINPUT_openssl=no -DFEATURE_schannel=ON \
        -DFEATURE_optimize_size=ON -DFEATURE_system_zlib=ON
}

cross_qt6-5compat() {
    unpack qt6-5compat
    sed -i '/sax\/qxml/d' source/src/core5/CMakeLists.txt # It needs Qt Xml.
    cross_build
}

cross_qt6-charts() {
    unpack qt6-charts
    cross_build -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24
}

# Debian 13's release, whose C++ compiles on Qt 6.4 once it uses that release's build system.
cross_qt6-svg() {
    SUITE=trixie unpack qt6-svg
    echo 'set(QT_REPO_MODULE_VERSION 6.4.2)' >source/.cmake.conf
    echo '%modules = ("QtSvg" => "$basedir/src/svg");' >source/sync.profile
    sed -i '/qt_internal_project_setup/d' source/CMakeLists.txt
    sed -i 's/add_module(Svg$/& GENERATE_CPP_EXPORTS/' source/src/svg/CMakeLists.txt
    sed -i '/svgwidgets/d' source/src/CMakeLists.txt
    mkdir -p source/.git # Only in a checkout does the build make the forwarding headers.
    cross_build
}

cross_fmt() {
    SUITE=trixie unpack fmtlib
    cross_build -DFMT_DOC=OFF -DFMT_TEST=OFF
}

cross_highway() {
    SUITE=trixie unpack highway
    cross_build -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF \
        -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -DHWY_DISABLED_TARGETS="~(HWY_AVX2|HWY_SSE2|HWY_EMU128|HWY_SCALAR)"'
}

cross_libzip() {
    SUITE=trixie unpack libzip
    cross_build -DBUILD_{SHARED_LIBS,TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF \
        -DENABLE_{BZIP2,LZMA,ZSTD,OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO}=OFF
}

cross_uchardet() {
    SUITE=trixie unpack uchardet
    cross_build -DBUILD_BINARY=OFF -DBUILD_STATIC=OFF
}

cross_hdf5() {
    SUITE=trixie unpack hdf5
    cross_build -DBUILD_STATIC_LIBS=OFF -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' -DHDF5_DISABLE_COMPILER_WARNINGS=ON \
        -DHDF5_BUILD_{EXAMPLES,TOOLS,UTILS,HL_LIB}=OFF -DHDF5_ENABLE_SZIP_SUPPORT=OFF
}

cross_glpk() {
    SUITE=trixie unpack glpk
    (cd source && ./configure --host=x86_64-w64-mingw32 --prefix="$WINDOWS_PREFIX" --disable-shared \
        CC=x86_64-w64-mingw32-gcc-posix CFLAGS='-O2 -D__WOE__')
    make -C source/src -j "$JOBS" install
}

cross_xgboost() {
    python3 -m pip download --quiet --no-deps --only-binary :all: --platform win_amd64 \
        --python-version 3.13 --requirement "$ROOT/packaging/windows/xgboost.txt"
    python3 -m zipfile --extract ./*.whl .
    install -Dt "$WINDOWS_PREFIX/bin" xgboost/lib/xgboost.dll
    install -Dm644 -t "$WINDOWS_PREFIX/licences/xgboost" ./*.dist-info/licenses/LICENSE
    describe xgboost xgboost::xgboost "\"$WINDOWS_PREFIX/bin/xgboost.dll\""
}

# These need no compiling, so Windows gets the very files that Linux is built with.
cross_headers() {
    local include=$DEPS/build/include
    ln -sfn "$include"/{CLI,boost,ceres,eigen3/{Eigen,unsupported},fast_float,highfive,toml++,xgboost} "$WINDOWS_PREFIX/include"
    describe CLI11 CLI11::CLI11
    describe Eigen3 Eigen3::Eigen
    describe FastFloat FastFloat::fast_float
    describe tomlplusplus tomlplusplus::tomlplusplus
    describe HighFive HighFive::HighFive "\"$WINDOWS_PREFIX/lib/libhdf5.dll.a\""
}

# cross NAME: runs cross_NAME, unless it has run as it now stands.
cross() {
    local work=$WINDOWS/work/$1 stamp=$WINDOWS/built/$1 log=$WINDOWS/$1.log
    declare -f "cross_$1" | cmp -s - "$stamp" && return
    say "Building $1 for Windows. Its log is $log"
    mkdir -p "$work" "${stamp%/*}"
    (cd "$work" && "cross_$1") &>"$log"
    declare -f "cross_$1" >"$stamp"
    rm -rf "$work" "$log"
}

ensure_windows_libraries() {
    grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release ||
        fail "the cross-build needs Debian 12, for its mingw-w64 and its Qt 6.4. A container will do."
    ensure_debian_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev qt6-base-dev qt6-base-dev-tools \
        nsis cmake ninja-build make dpkg-dev python3-pip
    CONDA_SUBDIR=win-64 ensure_environment windows/openmp "$ROOT/packaging/windows/openmp.yml"
    local name
    for name in qt6-base qt6-5compat qt6-charts qt6-svg fmt highway libzip uchardet hdf5 glpk xgboost headers; do
        cross "$name"
    done
}
