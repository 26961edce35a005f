"""Starts the server's process."""

import gc
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import segno
import uvicorn

from hearts.server.clock import Clock
from hearts.server.config import Limits
from hearts.server.errors import StartupError
from hearts.server.storage import data_directory
from hearts.server.storage.database import Database
from hearts.server.transport.addresses import ServerAddress, parse_origin
from hearts.server.transport.listener import create_listener, create_uvicorn_config

if TYPE_CHECKING:
    from hearts.server.workers.custom_bots import CustomBot

PROGRESS_DELAY_SECONDS = 1.5
# A thread that waits for the GIL asks for it after this long. The default adds 5 ms to each move.
SWITCH_INTERVAL_SECONDS = 0.0005
# With thousands of sockets a full collection stops every table, so collect ten times less often.
GC_THRESHOLD = 20_000
RESERVED_FILE_COUNT = 200


def run_server(
    host: str,
    port: int | None,
    directory: Path,
    public_url: str | None,
    bot_specs: Sequence[tuple[str, str]],
    *,
    opens_browser: bool,
) -> None:
    """Serve the games in `directory` until the process is interrupted.

    `bot_specs` has the name and the arena specification of each extra level.

    Raises:
        StartupError: An argument or the database is unusable.
    """
    public_url = parse_origin(public_url) if public_url else None
    limits = Limits()
    with (
        closing(Database(directory, _print_migration_progress)) as database,
        create_listener(host, port) as listener,
        _start_custom_bots(bot_specs) as custom_bots,
    ):
        address = ServerAddress(host, listener.getsockname()[1], public_url)
        _tune_process(limits)
        with _report_progress("Starting. The first time, the rules have to be compiled"):
            from hearts.server.app import create_app
            from hearts.server.services import Services
        app = create_app(Services(database, address, limits, Clock(), custom_bots))
        server = uvicorn.Server(create_uvicorn_config(app, limits))
        _print_startup_message(address, directory)
        threading.Thread(target=_load_bots, daemon=True).start()
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[address.local_url], daemon=True).start()
        with _stop_on_damage(database, server), suppress(KeyboardInterrupt):
            server.run([listener])


@contextmanager
def _start_custom_bots(bot_specs: Sequence[tuple[str, str]]) -> Iterator[list[CustomBot]]:
    if not bot_specs:
        yield []
        return
    from hearts import bots
    from hearts.server.workers.custom_bots import CustomBot

    used_names = set(bots.LEVELS)
    for name, _ in bot_specs:
        if name.casefold() in used_names:
            raise StartupError(f"--bot {name}: there is already a level with that name.")
        used_names.add(name.casefold())
    with ExitStack() as resources:
        yield [resources.enter_context(closing(CustomBot(name, spec))) for name, spec in bot_specs]


def _print_migration_progress(completed_count: int, total_count: int) -> None:
    message = f"\rUpgrading the database: step {completed_count} of {total_count}"
    print(message, end="\n" if completed_count == total_count else "", file=sys.stderr, flush=True)


@contextmanager
def _report_progress(message: str) -> Iterator[None]:
    """If the block is slow, print `message`, and then a dot each second."""
    is_done = threading.Event()

    def print_progress() -> None:
        if not is_done.wait(PROGRESS_DELAY_SECONDS):
            print(message, end="", file=sys.stderr, flush=True)
            while not is_done.wait(1):
                print(".", end="", file=sys.stderr, flush=True)
            print(file=sys.stderr)

    thread = threading.Thread(target=print_progress)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


@contextmanager
def _stop_on_damage(database: Database, server: uvicorn.Server) -> Iterator[None]:
    """Check a large database during the block. On damage, stop `server` and raise the error."""
    errors: list[data_directory.DamagedDatabaseError] = []

    def check_database() -> None:
        try:
            with data_directory.open_read_only(database.path, is_live=True) as connection:
                data_directory.check_integrity(connection, database.path)
        except data_directory.DamagedDatabaseError as error:
            errors.append(error)
            server.should_exit = True

    if not database.is_integrity_checked:
        threading.Thread(target=check_database, daemon=True).start()
    yield
    if errors:
        raise errors[0]


def _load_bots() -> None:
    from hearts.server.workers import bot_loader

    bot_loader.load_all()
    gc.freeze()


def _tune_process(limits: Limits) -> None:
    # A service manager's stop then closes the database as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    gc.set_threshold(GC_THRESHOLD)
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        file_count = limits.sockets + limits.connections + RESERVED_FILE_COUNT
        if hard_limit != resource.RLIM_INFINITY:
            file_count = min(hard_limit, file_count)
        if 0 <= soft_limit < file_count:
            # macOS may have a lower maximum than the hard limit that it reports.
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (file_count, hard_limit))


def _print_startup_message(address: ServerAddress, directory: Path) -> None:
    print(f"Hearts is ready at {address.local_url}")
    if shared_urls := address.list_shared_urls():
        print(f"Friends can join at {' or '.join(shared_urls)}")
        # A terminal that cannot show block characters gets no QR code.
        if "█".encode(sys.stdout.encoding, "ignore"):
            segno.make_qr(shared_urls[0]).terminal(sys.stdout, compact=True, border=2)
    elif not address.is_reachable:
        print("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
    print(f"Games are kept in {directory}. Press Ctrl-C to stop.", flush=True)
