#!/usr/bin/env bash
# check_dll.sh OBJDUMP DLL ARCHIVE: the DLL exports just the core's promised functions, and needs only Windows itself.
set -euo pipefail
objdump=$1 dll=$2 archive=$3

refuse() {
    echo "$1" >&2
    exit 1
}

tables=$("$objdump" -p "$dll")
exported=$(sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/ s/^\s*\[ *[0-9]*\].* //p' <<<"$tables" | sort)
promised=$(sed -n 's/^export libvoxspan \(.*\)/\1/p' "$(dirname "${BASH_SOURCE[0]}")/library.txt" | sort)
[[ $promised ]] || refuse "library.txt lists no exports."
diff <(echo "$promised") <(echo "$exported") || refuse "$dll lacks the names after <, and should not export those after >."

if grep 'DLL Name:' <<<"$tables" | grep -viE ' (kernel32|msvcrt|ucrtbase|api-ms-win-[a-z0-9-]*)\.dll'; then
    refuse "$dll needs those, which are no part of Windows."
fi
if grep -aq -- '-export:' "$archive"; then
    refuse "$archive would make a game export its functions."
fi
