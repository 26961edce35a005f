import json
import shlex
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from numba.core import event

from hearts import Game, HeartsError, Rules
from hearts.cli import main
from hearts.sim import arena
from hearts.sim.bot_factory import RandomBot

BOT = """
import os, time
class Bot:
    moves = 0
    def choose_pass(self, view):
        print("Printing does no harm.")
        return view.hand[-3:]
    def choose_card(self, view):
        Bot.moves += 1
        if Bot.moves == 200:
            {fault}
        return view.legal_cards()[0]
"""
PROGRAM = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    legal = request.get("legal", [None])
    response = {"protocol": 1, "cards": legal[-3:], "card": legal[0], "error": None}
    print(json.dumps(response), flush=True)
"""


def get_figures(result):
    return result.margin, result.a.points, result.a.moons, result.count


def test_a_seed_gives_the_same_result_on_any_workers():
    def play(**options):
        return get_figures(arena.compare("casual", "beginner", deals=60, seed=3, **options))

    expected = play(workers=1)
    assert play(workers=2) == expected
    with ThreadPoolExecutor(3) as threads:
        assert play(executor=threads, workers=3) == expected


def test_a_bot_against_itself_covers_zero_about_95_times_in_100():
    margins = [
        arena.compare("random", "random", deals=8, seed=n, workers=1).margin for n in range(300)
    ]
    assert 0.92 <= sum(margin.low <= 0 <= margin.high for margin in margins) / 300 <= 0.98


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_duplicate_play_cancels_the_cards_at_any_table(players):
    result = arena.compare("casual", "casual", deals=12, rules=Rules(players=players), workers=1)
    assert result.margin.value == pytest.approx(0)


def test_whole_games_report_win_rates():
    result = arena.compare("casual", RandomBot, games=24, solo=True, workers=1)
    assert (result.count, result.even_win_rate) == (24, 0.25)
    assert result.a.win_rate.low > result.even_win_rate


def test_a_class_and_a_program_that_play_alike_tie(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(BOT.format(fault="pass"))
    (tmp_path / "program.py").write_text(PROGRAM)
    program = "exec:" + shlex.join([sys.executable, str(tmp_path / "program.py")])
    arguments = [f"{tmp_path / 'mine.py'}:Bot", program, "--deals", "8", "--workers", "1", "--json"]
    assert main(["arena", *arguments]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["status"], printed["count"], printed["margin"]["value"]) == ("complete", 8, 0)


@pytest.mark.parametrize(
    ("fault", "expected_message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("os._exit(3)", "exited with status 3"),
        ("time.sleep(60)", "did not answer within 1 s"),
        ("return view.unseen[0]", "You do not hold"),
    ],
)
def test_a_failing_bot_is_reported_with_the_position_and_the_results_are_kept(
    tmp_path, fault, expected_message
):
    (tmp_path / "mine.py").write_text(BOT.format(fault=fault))
    with pytest.raises(arena.BotFailed, match=expected_message) as caught:
        arena.compare(f"{tmp_path / 'mine.py'}:Bot", "casual", deals=50, workers=1, timeout=1)
    failure = caught.value.failure
    assert Game.from_record(failure.record).deal.turn == failure.seat
    assert 0 < caught.value.result.count < 50


def create_local_class(delay_seconds=0):
    """Return a class that cannot be imported, like one in a notebook."""

    class Lowest:
        def choose_pass(self, view):
            time.sleep(delay_seconds)
            return view.hand[:3]

        def choose_card(self, view):
            return view.legal_cards()[0]

    return Lowest


def create_unpicklable_bot(delay_seconds=0):
    bot = create_local_class(delay_seconds)()
    bot.lock = threading.Lock()
    return bot


def test_an_instance_a_lambda_and_an_unpicklable_bot_play_alike():
    bot_class = create_local_class()
    expected = arena.compare(create_unpicklable_bot(), "random", deals=6).margin
    assert arena.compare(bot_class(), "random", deals=6, workers=1).margin == expected
    assert arena.compare(lambda: bot_class(), "random", deals=6, workers=2).margin == expected


@pytest.mark.parametrize("create_bot", [create_local_class, create_unpicklable_bot])
def test_the_timeout_applies_to_python_objects(create_bot):
    with pytest.raises(arena.BotFailed, match=r"did not answer within 0\.5 s"):
        arena.compare(create_bot(60), "random", deals=4, workers=1, timeout=0.5)


def test_compilation_does_not_count_towards_the_timeout():
    class Compiling(create_local_class()):
        has_compiled = False

        def choose_card(self, view):
            if not Compiling.has_compiled:
                Compiling.has_compiled = True
                with event.trigger_event("numba:compile"):
                    time.sleep(1.5 * timeout)
            return super().choose_card(view)

    timeout = 2
    assert arena.compare(Compiling, "random", deals=1, workers=1, timeout=timeout).count == 1


def test_a_large_executor_gets_a_task_for_every_worker():
    barrier = threading.Barrier(64, timeout=60)

    class BarrierExecutor(ThreadPoolExecutor):
        """Starts no task until 64 are pending."""

        def submit(self, function, *arguments):
            return super().submit(lambda: (barrier.wait(), function(*arguments))[1])

    with BarrierExecutor(64) as executor:
        assert arena.compare("random", "random", deals=64, executor=executor).count == 64


def test_a_round_robin_ranks_the_bots_and_agrees_with_each_match():
    result = arena.play_round_robin(["beginner", "random", "casual"], deals=150, workers=1)
    casual, beginner, _ = result.standings
    assert [standing.bot for standing in result.standings] == ["casual", "beginner", "random"]
    expected = arena.compare("beginner", "casual", deals=150, workers=1).margin
    assert beginner.margins[0] == result.matches[1].margin == expected
    assert casual.margins[1].value == -expected.value
    assert casual.margin.value == pytest.approx(
        (casual.margins[1].value + casual.margins[2].value) / 2
    )
    assert f"{expected}" in str(result).splitlines()[4]


def test_the_worst_losses_do_not_depend_on_how_the_work_is_split():
    expected = arena.compare("casual", "random", deals=60, worst=3, workers=1).worst_deals
    with ThreadPoolExecutor(2) as executor:
        all_losses = arena.compare("casual", "random", deals=60, worst=60, executor=executor)
    assert expected == tuple(losses[:3] for losses in all_losses.worst_deals)


def test_the_worst_losses_are_saved_as_records_without_overwriting(tmp_path, capsys):
    command = "arena casual random beginner --deals 40 --workers 1 --worst 2 --json --save-worst"
    for _ in range(2):
        assert main([*command.split(), str(tmp_path)]) == 0
        printed = json.loads(capsys.readouterr().out)
    assert [len(printed[key]) for key in ("standings", "matches", "saved")] == [3, 3, 6]
    assert len(list(tmp_path.iterdir())) == 12
    text = (tmp_path / "casual-1.txt").read_text(encoding="utf-8")
    seat = int(text.splitlines()[0].split()[-1])
    game = Game.from_record(text)
    assert game.names[seat] == "casual"
    assert game.totals[seat] >= float(text.split()[3]) >= 13


def test_ctrl_c_keeps_what_was_finished():
    def interrupt(done, _total):
        if done >= 5:
            raise KeyboardInterrupt

    with pytest.raises(arena.Interrupted) as caught:
        arena.compare("casual", "random", deals=1000, workers=1, progress=interrupt)
    assert 5 <= caught.value.result.count < 1000


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"a": "mastr"}, "no bot 'mastr'"),
        ({"deals": 0}, "1 or more"),
        ({"a": "exec:"}, "not a command"),
    ],
)
def test_an_invalid_argument_is_named(arguments, expected_message):
    with pytest.raises(HeartsError, match=expected_message):
        arena.compare(**{"a": "casual", "b": "casual"} | arguments)
