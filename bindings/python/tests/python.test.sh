#!/usr/bin/env bash
# Installs the package without a network, and runs its tests and its example. PYTHON chooses another interpreter.
set -euo pipefail
[[ -n ${PYTHON:-} || ! -x /usr/bin/python3 ]] || PYTHON=/usr/bin/python3
python=${PYTHON:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

node bindings/python/tools/generate.js --check
cp -r bindings/python "$work/source"
"$python" -m pip install --quiet --no-index --no-build-isolation --no-cache-dir --target "$work/site" "$work/source"
test -f "$work/site/voxspan/py.typed"
test -d "$work/site/voxspan-$(sed -n 's/^#define VXS_VERSION "\(.*\)"/\1/p' include/voxspan/base.h).dist-info"

export PYTHONPATH=$work/site VOXSPAN_LIBRARY_DIR=$PWD/build/lib PYTHONDONTWRITEBYTECODE=1
"$python" -X faulthandler -m unittest discover -s bindings/python/tests

build/example-town >"$work/town.obj"
cp examples/town/town.json "$work"
"$VOXSPAN" bake "$work/town.json" -o "$work/town.vxs" >/dev/null
"$python" bindings/python/examples/check_level.py "$work/town.json" "$work/town.vxs" | tee "$work/said"
grep -q '^east gate to tower: [1-9][0-9]* m$' "$work/said"
grep -qx '0 differences' "$work/said"

awk '/^```/ {inside = $0 == "```python"; next} inside' bindings/python/README.md >"$work/readme.py"
(cd "$work" && "$python" readme.py)
