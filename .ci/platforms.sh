# The steps of .ci/run that test other platforms from x86-64 Linux. Each takes conda-forge's Python
# for the platform, cross-compiles llk against it with gcc, and runs tests under an emulator.

WINDOWS_TESTS=(
    tests/{board,formats,game,batch,cli,support} tests/solver/test_{steps,workers,limits}.py
    tests/screenshots/test_{images,commands}.py
    # Under wine 8, any ProcessPoolExecutor hangs once it has a few dozen tasks.
    --deselect tests/batch/test_surveys.py::test_a_process_pool_gives_the_same_counts
)
ARM_TESTS=(tests/solver/test_{steps,workers,exact}.py tests/pathfind/test_routes.py)

platforms() { run_steps windows arm; }

# Installs llk's libraries and pytest into the folder $1, for the platform that uv calls $2.
install_libraries() {
    uv pip install --target "$1" --python-platform "$2" --python-version $USUAL \
        -r pyproject.toml --extra screenshots pytest hypothesis
}

# Builds llk into the folder $1 with the compiler $2. Further arguments go to build_ext.
cross_compile() {
    local target=$1 compiler=$2
    shift 2
    uv pip install --python "$scratch/tools" -r <(build_requirements)
    CC=$compiler LDSHARED="$compiler -shared" "$scratch/tools/bin/python" setup.py -q \
        build --build-lib "$target" --build-temp "$(mktemp -d)" build_ext "$@"
}

windows() {
    local root=$scratch/windows
    apt_install wine wine64 gcc-mingw-w64-x86-64-win32
    micromamba create -q -y -p "$root" -c conda-forge --platform win-64 "python=$USUAL"
    install_libraries "$root/Lib/site-packages" x86_64-pc-windows-msvc
    # Python's headers define MS_WIN64 only for MSVC.
    SETUPTOOLS_EXT_SUFFIX=.pyd cross_compile "$root/Lib/site-packages" x86_64-w64-mingw32-gcc \
        --define MS_WIN64 --include-dirs "$root/include" \
        --library-dirs "$root/libs" --libraries "python${USUAL/./}"
    # NumPy needs functions that Microsoft's C library has, and wine's own lacks.
    export WINEDLLOVERRIDES=ucrtbase=n,b WINEPREFIX=$scratch/wine WINEDEBUG=-all
    trap 'wineserver --kill || true' EXIT # this prefix's server alone, which may have ended
    # Under wine, Python cannot start with a file as its standard stream, so it gets pipes.
    true | wine "$root/python.exe" -m pytest -q -p no:cacheprovider "${WINDOWS_TESTS[@]}" 2>&1 | cat
}

arm() {
    local root=$scratch/arm
    apt_install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    CONDA_OVERRIDE_GLIBC=2.28 micromamba create -q -y -p "$root" -c conda-forge \
        --platform linux-aarch64 "python=$USUAL" libstdcxx
    install_libraries "$root/lib/python$USUAL/site-packages" aarch64-manylinux_2_28
    SETUPTOOLS_EXT_SUFFIX=.so cross_compile "$root/lib/python$USUAL/site-packages" \
        aarch64-linux-gnu-gcc --include-dirs "$root/include/python$USUAL"
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$root/bin/python" \
        -m pytest -q -p no:cacheprovider "${ARM_TESTS[@]}"
}
