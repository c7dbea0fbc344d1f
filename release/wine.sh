#!/usr/bin/env bash
# Runs a Windows program under Wine, with the home folder as its profile.
set -euo pipefail
export WINEPREFIX=$HOME/.wine WINEDEBUG=-all LC_ALL=C.UTF-8

if [ ! -d "$WINEPREFIX" ]; then
    wineboot --init >/dev/null 2>&1
    # Rust's standard library needs this function of Windows 10. Wine 8 lacks it, and ends the program in silence.
    x86_64-w64-mingw32-gcc -shared -x c -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" - <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C
fi
exec wine "$@"
