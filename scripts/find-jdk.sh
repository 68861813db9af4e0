# shellcheck shell=bash
# Defines find_jdk, which prints the home of a JDK 25 or later, or fails.

is_jdk25() {
  local line
  [[ -x $1/bin/java && -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      ((BASH_REMATCH[1] >= 25))
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  local home on_path=
  if is_jdk25 "${JAVA_HOME:-}"; then
    printf '%s\n' "$JAVA_HOME"
    return
  fi
  if on_path=$(command -v java); then
    on_path=$(readlink -f "$on_path" 2>/dev/null) || true
  fi
  for home in "${on_path%/bin/java}" /usr/lib/jvm/* /usr/lib64/jvm/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.jdks/*/lib/jvm "${CONDA_PREFIX:-}"/lib/jvm; do
    if is_jdk25 "$home"; then
      printf '%s\n' "$home"
      return
    fi
  done
  return 1
}
