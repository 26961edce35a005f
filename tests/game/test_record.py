import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Deal, Game, InvalidRecord, Rules
from hearts.game.record import read_record_bytes
from hearts.game.record_lines import MAX_RECORD_BYTES
from tests.game.positions import create_random_rules, finish_deal, play_randomly, step_randomly

RECORD = """\
Hearts record 1
Rules: target=50 jack_of_diamonds=-10
Name 0: North
Name 1: East
Name 2: South
Name 3: West

Deal 1: left
Hand 0: 2C 3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S 4S
Hand 1: 6C 7C 8C 5D 6D 7D 8D 5H 6H 7H 5S 6S 7S
Hand 2: 9C TC JC 9D TD JD 8H 9H TH JH 8S 9S TS
Hand 3: QC KC AC QD KD AD QH KH AH JS QS KS AS
Pass 0: 2S 3S 4S
Pass 1: 5H 6H 7H
Pass 2: 8S 9S TS
Pass 3: QS KS AS
Trick 1:  2C 6C TC AC  # to West
Trick 2:  JS QS 2S TH  # to North, +14
Trick 3:  2D 5D
"""
TYPING_STYLES = {
    "lower case": str.lower,
    "upper case": str.upper,
    "tens": lambda text: re.sub(r"\bT([CDHS])\b", r"10\1", text),
    "symbols": lambda text: re.sub(
        r"\b(\w)([CDHS])\b", lambda m: m[1] + "♣♦♥♠"["CDHS".index(m[2])] + "\ufe0f", text
    ),
    "suit first": lambda text: re.sub(r"\b(\w)([CDHS])\b", r"\2\1", text),
    "grouped by suit": lambda text: text.replace(
        "9C TC JC 9D TD JD 8H 9H TH JH 8S 9S TS", "♠ 10 9 8  ♥ J1098  ♦ JT9  ♣ J T 9"
    ),
    "commas": lambda text: re.sub(r"(?<=\w[CDHS]) (?=\w)", ", ", text),
    "no spaces": lambda text: re.sub(r"(?m)^(?!Rules).*", lambda m: m[0].replace(" ", ""), text),
    "wide spaces": lambda text: re.sub(r"[ :=]", " \t\\g<0> ", text).replace("\n", "  \n  "),
    "unbreakable spaces": lambda text: text.replace(" ", "\xa0"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \n"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "title": lambda text: "Hearts on Friday: game 2\n=====\n" + text,
    "comments": lambda text: text.replace("Deal 1: left", "# after tea\nDeal 1 # at last"),
    "preset": lambda text: text.replace("target=50 jack_of_diamonds=-10", "Omnibus, target = 50"),
    "minus sign": lambda text: text.replace("-", "−"),
    "number signs": lambda text: re.sub(r"(?m)^(Deal|Trick|Hand|Pass) ", r"\1 #", text),
    "seats from one": lambda text: re.sub(
        r"(Name|Hand|Pass) (\d)", lambda match: f"{match[1]} {int(match[2]) + 1}", text
    ),
    "compass": lambda text: re.sub(
        r"Hand (\d)", lambda match: ["North", "East", "South", "West"][int(match[1])], text
    ).replace("Pass 1", "Pass E"),
    "comment after a name": lambda text: text.replace("0: North", "0: North # me"),
    "option in words": lambda text: text.replace("jack_of_diamonds=", "jack of diamonds = "),
    "direction in words": lambda text: text.replace("left", "Pass to the left"),
    "unnumbered tricks": lambda text: re.sub(r"Trick \d", "Trick", text),
}


def get_positions(game):
    return [deal.position.tobytes() for deal in game.deals]


def test_version_one_reads_and_is_written_the_same():
    game = Game.from_record(RECORD)
    assert game.rules == Rules(target=50, jack_of_diamonds=-10)
    assert game.names == ("North", "East", "South", "West")
    assert (game.deal.turn, game.deal.points) == (2, (14, 0, 0, 0))
    assert game.to_record() == RECORD


@pytest.mark.parametrize("style", TYPING_STYLES)
def test_how_it_is_typed_makes_no_difference(style):
    typed = TYPING_STYLES[style](RECORD)
    assert typed != RECORD
    assert Game.from_record(typed).to_record().lower() == RECORD.lower()


@pytest.mark.parametrize(("value", "expected"), [("across", "across"), ("Keeper", "hold")])
def test_a_deal_line_with_a_number_sign_keeps_its_number_and_direction(value, expected):
    deal = Game.from_record(RECORD.replace("1: left", f"#3: {value}").split("Pass 0")[0]).deal
    assert (deal.number, deal.passing) == (2, expected)


def test_a_released_record_keeps_a_number_sign_in_a_name():
    assert Game.from_record(RECORD.replace("0: North", "0: No. #1")).names[0] == "No. #1"


def test_games_under_any_rules_round_trip_at_any_point():
    rng = random.Random(0)
    for seed in range(40):
        game = Game(create_random_rules(rng), seed=seed)
        assert Game.from_record(game.to_record()).rules == game.rules
        while not game.over and len(game.deals) < 3:
            for _ in step_randomly(game.next_deal(), rng):
                if rng.random() < 0.03:
                    assert get_positions(Game.from_record(game.to_record())) == get_positions(game)
        parsed = Game.from_record(game.to_record())
        assert get_positions(parsed) == get_positions(game)
        assert (parsed.totals, parsed.winners) == (game.totals, game.winners)


def test_a_record_can_start_in_the_middle_of_a_game():
    deal = Deal.shuffled(1, "across", dealer=2, totals=[40, 0, -5, 60], number=7)
    game = Game.from_deal(finish_deal(deal))
    next_deal = game.next_deal()
    assert (next_deal.number, next_deal.dealer, next_deal.passing) == (8, 3, "left")
    assert get_positions(Game.from_record(game.to_record())) == get_positions(game)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(st.characters(), max_size=12), min_size=4, max_size=4))
def test_any_name_round_trips(names):
    game = Game(seed=1, names=names)
    finish_deal(game.next_deal())
    assert Game.from_record(game.to_record()).names == tuple(names)


@pytest.mark.parametrize("name", ["A\nTrick 1: 2C", "No. #1", '"Ace"', "", " x", "a:b", "李 ♥"])
def test_a_name_stays_text(name):
    assert Game.from_record(Game(names=[name] * 4).to_record()).names == (name,) * 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Hearts record 1\n", "", 'Line 1: A record starts with the line "Hearts record 1"'),
        ("record 1", "record 2", "Line 1: This release reads version 1, not 2"),
        ("target", "targt", "Line 2: There is no option 'targt'. Did you mean target?"),
        ("Name 3", "Name 4", "Line 6: Name needs a seat number from 0 to 3"),
        ("Name 3", "Name 2", "Line 6: Seat 2 already has a name"),
        ("Name 3: West", "Rules: spot", "Line 6: Give the rules once"),
        ("left", "sideways", "Line 8: There is no pass direction 'sideways'"),
        ("Deal 1: left", "", "Line 9: A line such as"),
        ("Hand 1: 6C", "Hand 1: 2C", "Line 10: 2C is dealt twice"),
        ("Hand 1: 6C", "Hand 1:", "Line 10: Seat 1 has 12 cards and needs 13"),
        ("Hand 1: 6C", "Hand 1: 6X", "Line 10: '6X' is not a card"),
        ("Hand 1: 6C", "Hand 1: 6", "Line 10: '6' has no suit"),
        ("Hand 2", "# Hand 2", "Line 8: The deal has no Hand 2 line"),
        ("Trick 1:", "Trick #1", "Line 17: 'Trick #1"),
        ("Pass 1: 5H", "Pass 1: AH", "Line 14: You do not hold the Ace of hearts"),
        ("Pass 3", "# Pass 3", "Line 17: Nobody can play 2C. Everyone must pass first"),
        ("2C 6C TC", "2C 5D TC", "Line 17: Seat 1 cannot play 5D. You must follow suit"),
        ("TC AC", "TC", "Line 18: Trick 1 has only 3 of its 4 cards"),
        ("TC AC", "TC AC JS", "Line 17: A trick has 4 cards, not 5"),
        ("Trick 2", "Trick 3", "Line 18: Trick 2 comes next"),
        ("Trick 2", "Trik 2", "Line 18: 'Trik 2:"),
        ("Trick 3:  2D 5D", "Deal 2", "Line 19: Finish this deal"),
        ("Trick 3:  2D 5D", "Scores: 1 2 3 4", "Line 19: The deal has no scores until"),
        ("Trick 3:  2D 5D", RECORD, "Line 19: A second record"),
        ("North", "x" * 5000, "Line 3: A line may hold"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_gives_the_line_and_the_cause(old, new, message):
    with pytest.raises(InvalidRecord, match=re.escape(message)):
        Game.from_record(RECORD.replace(old, new, 1))


@pytest.fixture(scope="module")
def two_deals():
    game, rng = Game(seed=2), random.Random(2)
    for _ in range(2):
        play_randomly(game.next_deal(), rng)
    return game.to_record()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Scores:.*", "Scores: 26 26 26 26", "the scores are"),
        ("Totals:.*", "Totals: 1 2 3 4", "the totals must be"),
        ("Deal 2: right", "Deal 2: left", "the passing must be right"),
        ("Deal 2", "Deal 3", "the number must be 2"),
        ("standard", "deals=1", "The game is over"),
    ],
)
def test_what_follows_from_the_play_is_checked(two_deals, old, new, message):
    with pytest.raises(InvalidRecord, match=message):
        Game.from_record(re.sub(old, new, two_deals, count=1))


def test_a_file_over_a_megabyte_is_refused(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(RECORD.encode().ljust(MAX_RECORD_BYTES))
    assert Game.from_record(read_record_bytes(path)).to_record() == RECORD
    path.write_bytes(RECORD.encode().ljust(MAX_RECORD_BYTES + 1))
    with pytest.raises(InvalidRecord, match="1 MB"):
        Game.from_record(read_record_bytes(path))
    with pytest.raises(InvalidRecord, match="1 MB"):
        Game.from_record(RECORD + "♠" * (MAX_RECORD_BYTES // 2))


def test_a_file_in_another_encoding_is_refused_by_name():
    with pytest.raises(InvalidRecord, match="UTF-8"):
        Game.from_record(RECORD.encode("utf-16"))


def test_a_mutated_record_is_a_legal_game_or_an_error_with_a_line(two_deals):
    rng = random.Random(0)
    noise = [*'0179:#="-,\n\r\0\ud800♠٣²ßſ', "99999999999", "Dealer: 9\n", "players=6 ", "\\u"]
    accepted_count = 0
    for _ in range(3000):
        pieces = re.split(rng.choice([r"(\W)", r"(?<=\n)"]), rng.choice([RECORD, two_deals]))
        for _ in range(rng.randint(1, 3)):
            index = rng.randrange(len(pieces))
            pieces[index : index + rng.randrange(2)] = [
                rng.choice(rng.choice([noise, pieces, [""]]))
            ]
        try:
            game = Game.from_record("".join(pieces))
        except InvalidRecord as error:
            message = str(error)
        else:
            assert get_positions(Game.from_record(game.to_record())) == get_positions(game)
            accepted_count += 1
            continue
        assert re.match(r"Line \d+: ", message)
    assert 100 < accepted_count < 2000
