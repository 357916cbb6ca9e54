#!/bin/sh
# Puts conda-forge's MicroPython in .tools/micropython, unless one is at hand already.
target=.tools/micropython
[ -n "$SKETCHGLASS_MICROPYTHON" ] || [ -x "$target/bin/micropython" ] && exit 0
for installer in micromamba mamba conda; do
    command -v "$installer" >/dev/null || continue
    "$installer" create --yes --quiet --prefix "$PWD/$target" --override-channels \
        --channel conda-forge 'micropython>=1.26,<2' && exit 0
done
command -v micropython >/dev/null && exit 0
cat >&2 <<'MESSAGE'
MicroPython was not found, so the tests that run on it cannot run.
Install micromamba, mamba or conda and try again, or install MicroPython's Unix port
(apt install micropython, brew install micropython), or set SKETCHGLASS_MICROPYTHON to one.
MESSAGE
