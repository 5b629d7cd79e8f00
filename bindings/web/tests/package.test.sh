#!/usr/bin/env bash
# Installs the npm package in an empty folder, without a registry, and uses it there from Node, tsc and a bundler.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

node bindings/web/pack.js "$work"
mkdir "$work/my game"
cd "$work/my game"
echo '{"type": "module"}' >package.json
npm install --offline --cache "$work/cache" --no-audit --no-fund "$work"/voxspan-*.tgz
[[ "voxspan $(node -p 'require("voxspan/package.json").version')" == "$("$VOXSPAN" --version)" ]]

for file in node_modules/voxspan/LICENSE "$root/build-web/studio/licences.txt"; do
    for author in 'Yann Collet' 'Arjun Barrett'; do grep -qF "$author" "$file"; done # xxHash and fzstd.
    grep -qx wasi-libc "$file"
    [[ ! -f /etc/debian_version ]] || grep -qF 'Rich Felker' "$file" # Of the musl in that.
done

cp node_modules/voxspan/example.js "$root/bindings/web/tests/tour.ts" .
node example.js | diff - <(printf '%s\n' 'The shot hits brick after 5.0 m.' 'The way round it is 14 m long.')

# Types that had decayed to `any` would let these pass.
cat >wrong.ts <<'END'
import {type Search, World} from "voxspan";
declare const search: Search;
// @ts-expect-error A point has three numbers.
search.path([0, 0], [1, 0, 1]);
// @ts-expect-error What is internal is hidden.
World.load(new Uint8Array()).address;
END
"$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --skipDefaultLibCheck --allowJs --checkJs \
    --outDir out tour.ts wrong.ts example.js
node out/tour.js | diff - "$root/tests/digest/tour.inc"

# For a page it needs nothing of Node's.
"$root/node_modules/.bin/esbuild" example.js --bundle --format=esm --platform=browser --outfile=page.js --log-level=warning
grep -qF 'fetch(new URL("./voxspan.wasm", import.meta.url))' page.js
