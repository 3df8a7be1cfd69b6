# For tools/matrix: the library's test programs on another platform, under an emulator.

# cross_file FOLDER TRIPLE COMPILER_SUFFIX SYSTEM CPU EMULATOR LINK_FLAGS: writes FOLDER/cross.ini.
# fmt, Hana and Catch2 serve as headers, so they come from Debian's packages, without the rest of /usr/include.
cross_file() {
  local headers=$1/headers library
  mkdir -p "$headers"
  for library in fmt boost catch2; do ln -sfn "/usr/include/$library" "$headers/$library"; done
  for library in fmt catch2; do
    printf 'Name: %s\nDescription: headers\nVersion: %s\nCflags: -DFMT_HEADER_ONLY\n' \
      "$library" "$(pkg-config --modversion "$library")" >"$headers/$library.pc"
  done
  cat >"$1/cross.ini" <<END
[binaries]
c = '$2-gcc$3'
cpp = '$2-g++$3'
ar = '$2-ar'
strip = '$2-strip'
pkgconfig = 'pkg-config'
exe_wrapper = $6

[host_machine]
system = '$4'
cpu_family = '$5'
cpu = '$5'
endian = 'little'

[properties]
pkg_config_libdir = '$headers'

[built-in options]
cpp_args = ['-isystem', '$headers']
cpp_link_args = $7
END
}

use_aarch64() {
  need_debian g++-aarch64-linux-gnu qemu-user
  cross_file "$1" aarch64-linux-gnu "" linux aarch64 "['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu']" "[]"
}

use_windows() {
  need_debian g++-mingw-w64-x86-64-posix wine wine64
  cross_file "$1" x86_64-w64-mingw32 -posix windows x86_64 "['wine']" "['-static']"
  export WINEPREFIX=$1/wine WINEDEBUG=-all
}

# test_programs FOLDER: the names of the tests that are programs of that build, one a line. The others are scripts that
# drive this machine's tools.
test_programs() {
  meson introspect --tests "$1" | python3 -c '
import json, sys
for test in json.load(sys.stdin):
    if test["cmd"][0].startswith(sys.argv[1]):
        print(test["name"])' "$1"
}

# test_cross PLATFORM FOLDER [ARGUMENT_OF_MESON_TEST...]
test_cross() {
  local names
  "use_$1" "$2"
  configure "$2" --cross-file "$2/cross.ini" --buildtype=plain -Dwerror=true \
    -Dtests=enabled -Dexamples=disabled -Dtools=disabled || return
  build "$2" -k 0 || return
  mapfile -t names < <(test_programs "$2" | sort -u)
  meson test -C "$2" --no-rebuild --print-errorlogs "${@:3}" "${names[@]}"
}
