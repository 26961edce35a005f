"""However the arena is stopped, its workers and bots end too."""

import os
import shlex
import signal
import subprocess
import sys

import pytest

HUNG_PROGRAM = """
import os, time
input()
print('{"protocol": 1}', flush=True)
input()
os.write(2, b"hung" + os.linesep.encode())
time.sleep(100)
"""


@pytest.mark.parametrize(
    ("signal_number", "worker_count"),
    [(signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGHUP, 2), (signal.SIGKILL, 2)],
)
def test_no_process_outlives_the_arena_while_a_bot_hangs(signal_number, worker_count):
    bot = "exec:" + shlex.join([sys.executable, "-c", HUNG_PROGRAM])
    script = (
        "import signal, sys; from hearts.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL); sys.exit(main())"
    )
    arguments = ["arena", bot, "random", "--timeout", "600", "--workers", str(worker_count)]
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as arena:
        try:
            for _ in range(worker_count):
                assert b"hung" in arena.stderr.readline()
            # A terminal sends Ctrl-C and its hangup to the whole process group.
            send = os.killpg if signal_number in (signal.SIGINT, signal.SIGHUP) else os.kill
            send(arena.pid, signal_number)
            # Every descendant holds the pipe, so its end of file shows that all have exited.
            arena.communicate(timeout=30)
        finally:
            arena.kill()
    assert arena.returncode == (-signal.SIGKILL if signal_number == signal.SIGKILL else 130)
