# Shared by the scripts in tools/ and .ci/: installs what is missing and configures build folders.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

library_packages=(g++ meson ninja-build pkg-config libboost-dev libfmt-dev)
tool_packages=(libcli11-dev nlohmann-json3-dev libprotozero-dev)
test_packages=(catch2 clangd-19 cmake gdb make git valgrind mypy python3-clang-19 python3-numpy python3-pip python3-setuptools python3-wheel python3-venv)
peer_packages=(libmlir-19-dev mlir-19-tools llvm-19-dev gperf libabsl-dev)

# need_debian PACKAGE...
need_debian() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. Expecting the equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing missing Debian packages: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda NAME PACKAGE...: leaves the environment's folder in $conda_env.
need_conda() {
  conda_env=${OPSIG_CONDA_ENVS:-${XDG_CACHE_HOME:-$HOME/.cache}/opsig}/$1
  shift
  [[ $(cat "$conda_env/.packages" 2>/dev/null) == "$*" ]] && return
  local client
  if ! client=$(command -v micromamba || command -v mamba || command -v conda) || [[ -z $client ]]; then
    echo "Installing $* from conda-forge needs micromamba, mamba or conda on the PATH." >&2
    return 1
  fi
  echo "Installing from conda-forge into $conda_env: $*"
  "$client" create -q -y -p "$conda_env" --override-channels -c conda-forge "$@" >/dev/null || return
  echo "$*" >"$conda_env/.packages"
}

# Sets OPSIG_ONNX_PYTHON, unless the caller has.
need_onnx() {
  [[ -z ${OPSIG_ONNX_PYTHON:-} ]] || return 0
  need_conda onnx python=3.11 onnx=1.22 libonnx=1.22 onnxruntime pytest
  export OPSIG_ONNX_PYTHON=$conda_env/bin/python
}

# configure FOLDER MESON_OPTION...: quiet unless it fails.
configure() {
  local folder=$1 again=() log
  shift
  [[ -f $folder/build.ninja ]] && again=(--reconfigure)
  if ! log=$(meson setup "${again[@]}" "$folder" "$root" "$@" 2>&1); then
    echo "$log" >&2
    return 1
  fi
}

# One job a core: Ninja's default of two more only adds to the peak memory.
build() { ninja -j "$(nproc)" -C "$@"; }
