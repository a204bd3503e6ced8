"""The program that downloads Pango from conda-forge. If it fails, it prints why."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from pathlib import Path

import rattler
from rattler.networking import RetryMiddleware

from rulewright.pango.libraries import library_folder, load_pango, private_prefix

CHANNEL = "conda-forge"
PACKAGE = "pango >=1.50,<2"
# No book uses the machine's fonts, and Fontconfig can take a minute to scan them.
_NO_FONTS = b"<fontconfig><cachedir>unused</cachedir></fontconfig>\n"


async def download(prefix: Path, cache: Path) -> None:
    # The default client looks for passwords, which makes macOS ask for the keychain.
    client = rattler.Client([RetryMiddleware()])
    packages = await rattler.solve(
        [CHANNEL],
        [PACKAGE],
        gateway=rattler.Gateway(cache, client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        packages,
        prefix,
        cache_dir=cache,
        client=client,
        execute_link_scripts=False,
        alternative_target_prefix=private_prefix(),
    )
    settings = "Library/etc" if sys.platform == "win32" else "etc"
    (prefix / settings / "fonts/fonts.conf").write_bytes(_NO_FONTS)
    load_pango(library_folder(prefix))


def main(prefix: str, cache: str) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The parent tidies up, and says so.
    try:
        asyncio.run(download(Path(prefix), Path(cache)))
    except Exception as error:  # The library's errors have no class in common.
        root_cause = str(error).strip().rpartition("Caused by: ")[2]
        os.write(sys.stdout.fileno(), " ".join(root_cause.split()).encode(errors="replace"))
        return 1
    return 0


if __name__ == "__main__":
    # The library's threads can crash the interpreter while it shuts down.
    os._exit(main(*sys.argv[1:]))
