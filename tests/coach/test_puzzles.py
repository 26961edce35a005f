from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from hearts import HeartsError, IllegalMove
from hearts.coach.puzzles import generator, load_puzzles
from hearts.coach.puzzles.__main__ import main
from hearts.coach.puzzles.puzzle_file import read_puzzles, write_puzzles
from hearts.coach.puzzles.screening import find_puzzles
from hearts.coach.puzzles.verification import MIN_GAP_POINTS, create_puzzle
from hearts.game.cards import parse_cards
from tests.coach import scenarios


@pytest.fixture(scope="module")
def puzzle():
    """Seat 3 holds the Queen and one low spade, and can put her under the King."""
    hands = (
        "2C 3C 8C 9C 7D 8D 9D 2H 3H KH 2S 9S TS",
        "AC 4C 5C 2D 3D TD AD 4H 7H TH 3S 4S JS",
        "KC 6C TC 4D 6D JD 5H 8H JH AH 5S 8S KS",
        "QC 7C JC 5D QD KD 6H 9H QH 6S 7S AS QS",
    )
    deal = scenarios.create_deal(hands, "2C AC KC QC 4S 8S 7S 9S 2S 3S KS")
    return create_puzzle(deal, 3, parse_cards("QS"), [parse_cards("6S"), parse_cards("AS")], 5)


def test_a_clear_best_move_makes_a_puzzle(puzzle):
    assert puzzle.theme == "ducking_queen"
    assert str(puzzle.best) == "QS"
    assert puzzle.is_correct("Q♠")
    assert not puzzle.is_correct("6S")
    assert puzzle.explain("AS").worse == ("AS",)
    assert puzzle.explain().worse == (puzzle.alternative,)
    with pytest.raises(IllegalMove, match="not one of this puzzle's answers"):
        puzzle.is_correct("5D")


def test_a_wrong_move_makes_no_puzzle():
    deal = scenarios.create_queen_in_trick()
    assert create_puzzle(deal, 0, parse_cards("AS"), [parse_cards("9S")], 0) is None


def test_verification_drops_a_puzzle_whose_answer_is_not_best(puzzle, tmp_path):
    path = tmp_path / "puzzles.jsonl"
    write_puzzles(path, [replace(puzzle, costs={"AS": 0.0, "QS": 5.0, "6S": 5.0}), puzzle])
    with ThreadPoolExecutor(1) as executor:
        generator.verify_puzzles(path, executor)
    assert read_puzzles(path) == [puzzle]


def test_generation_resumes_after_the_last_saved_game(puzzle, tmp_path, monkeypatch):
    def find_one_puzzle(game_index, themes):
        return [replace(puzzle, game_index=game_index, theme=min(themes))]

    monkeypatch.setattr(generator, "find_puzzles", find_one_puzzle)
    path = tmp_path / "puzzles.jsonl"
    with ThreadPoolExecutor(2) as executor:
        generator.generate_puzzles(path, {"exits": 2}, executor, batch_size=1)
        generator.generate_puzzles(path, {"exits": 3, "voids": 1}, executor, batch_size=2)
    actual = [(each.game_index, each.theme) for each in read_puzzles(path)]
    assert actual == [(0, "exits"), (1, "exits"), (2, "exits"), (4, "voids")]


def test_play_yields_puzzles_on_the_requested_themes():
    themes = {"ducking_queen", "high_cards", "exits", "counting"}
    puzzles = next(filter(None, (find_puzzles(index, themes) for index in range(5))))
    assert {each.theme for each in puzzles} <= themes


def test_the_command_refuses_a_file_of_another_kind_and_leaves_it(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("My notes")
    with pytest.raises(SystemExit, match="not a puzzle file"):
        main([str(path), "--workers=1"])
    with pytest.raises(HeartsError):
        read_puzzles(path)
    assert path.read_text() == "My notes"


def test_every_built_in_puzzle_is_a_legal_position_with_one_best_move():
    for puzzle in load_puzzles().values():
        deal = puzzle.to_deal()
        answers = [parse_cards(answer) for answer in puzzle.costs]
        if puzzle.is_pass:
            assert len(answers) >= 3
            for answer in answers:
                deal.copy().pass_cards(puzzle.seat, answer)
        else:
            assert deal.turn == puzzle.seat
            assert sorted(answer[0] for answer in answers) == list(deal.legal_cards())
        assert puzzle.is_correct(puzzle.best)
        assert not puzzle.is_correct(puzzle.alternative)
        assert min(filter(None, puzzle.costs.values())) >= MIN_GAP_POINTS


def test_the_built_in_puzzles_cover_every_theme_and_difficulty():
    puzzles = load_puzzles().values()
    counts = Counter(puzzle.theme for puzzle in puzzles)
    assert counts.total() >= 1000
    assert set(counts) == set(generator.THEME_PERCENTAGES)
    assert min(counts.values()) >= 15
    assert {puzzle.difficulty for puzzle in puzzles} == {1, 2, 3}
