#!/bin/sh
# Double-click this on macOS. It starts the site, and opens it in the browser.
cd "$(dirname "$0")" || exit 1

is_recent() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

for python in .venv/bin/python python3.15 python3.14 python3.13 python3.12 python3.11 python3; do
  # Apple's own python3 is too old, and trying it opens a dialog about developer tools.
  if [ "$(command -v "$python")" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ]; then continue; fi
  if is_recent "$python"; then
    echo "Keep this window open while you use Flockmaster. Closing it stops the site."
    exec "$python" serve --open "$@"
  fi
done

echo "Flockmaster needs Python 3.11 or newer, which is free."
echo
echo "1. Open https://www.python.org/downloads/ and download Python for macOS."
echo "2. Install it with the usual choices."
echo "3. Double-click this file again."
exit 1
