"""Every certain statement is checked against the true hands, which the coach never sees."""

import random
from collections import Counter

from hearts import Cards, Deal, Rules
from hearts.coach.causes.moons import list_shooting_causes, list_stopping_causes
from hearts.coach.causes.passes import list_pass_causes
from hearts.coach.causes.plays import list_play_causes
from hearts.coach.causes.scoring import list_game_end_causes, list_jack_causes, list_rival_causes
from hearts.coach.certainty import get_certain_result
from hearts.coach.position_facts import PositionFacts
from hearts.game.rules import PRESETS
from tests.coach.claims import CLAIMS, JACK, QUEEN, GroundTruth, check_claims
from tests.game.positions import create_random_hands, generate_deals, step_randomly

DEALS_PER_PRESET = 12
HOUSE_RULE_DEAL_COUNT = 30


def iterate_deals():
    """Yield deals under every preset, some near the end of a game, then under random rules."""
    rng = random.Random(0)
    for preset in PRESETS:
        rules = Rules.preset(preset)
        for number in range(DEALS_PER_PRESET):
            totals = [rng.randrange(rules.target * 7 // 10, rules.target) for _ in rules.teams]
            seat_totals = [totals[rules.get_team_index(seat)] for seat in range(rules.players)]
            yield (
                Deal(
                    create_random_hands(rules, rng), rules=rules, totals=seat_totals, number=number
                ),
                rng,
            )
    yield from generate_deals(HOUSE_RULE_DEAL_COUNT)


def iterate_choices():
    """Yield a `GroundTruth` for two random moves at each decision."""
    for deal, rng in iterate_deals():
        for seat in deal.waiting:
            passes = [
                Cards(sorted(rng.sample(deal.hand(seat), deal.rules.pass_size))) for _ in "ab"
            ]
            yield GroundTruth(deal, seat, *passes, rng)
        for _ in step_randomly(deal, rng):
            if len(deal.legal_cards()) > 1:
                moves = [Cards([card]) for card in rng.sample(deal.legal_cards(), 2)]
                yield GroundTruth(deal, deal.turn, *moves, rng)


def list_all_causes(facts, better, worse):
    for is_about_queen in (True, False):
        if facts.is_pass:
            yield from list_pass_causes(facts, better, worse, is_about_queen)
        else:
            yield from list_play_causes(facts, better[0], worse[0], is_about_queen)
    yield from list_shooting_causes(facts, better, worse)
    yield from list_jack_causes(facts, better, worse)
    yield from list_game_end_causes(facts, better, worse)
    for seat in facts.opponents:
        yield from list_stopping_causes(facts, better, worse, seat)
        yield from list_rival_causes(facts, worse, seat)


def test_every_cause_is_true_of_the_real_hands():
    checked = set()
    for truth in iterate_choices():
        facts = PositionFacts(truth.deal.view(truth.seat))
        for template in {
            each.template for each in list_all_causes(facts, truth.better, truth.worse)
        }:
            claims = check_claims(template, truth)
            assert claims, f"no claim of tests/coach/claims.py covers {template!r}"
            checked |= claims
    assert set(CLAIMS) - checked == set()


def observe_outcome(truth, deal, outcome, seat):
    """Return whether `outcome` happened in the finished `deal`."""
    own_tricks = [trick for trick in deal.tricks if trick.winner in truth.team]
    own_cards = [card for trick in own_tricks for card in trick.cards]
    current_trick = deal.tricks[len(truth.deal.tricks)]
    opponent_shooters = set(deal.moon) - truth.team
    return {
        "queen": QUEEN in own_cards,
        "queen_this_trick": current_trick in own_tricks and QUEEN in current_trick.cards,
        "queen_without_moon": QUEEN in own_cards and truth.seat not in deal.moon,
        "jack": JACK in own_cards,
        "no_tricks": not own_tricks and not deal.moon,
        "own_moon": truth.seat in deal.moon,
        "opponent_moon": bool(opponent_shooters) if seat is None else seat in opponent_shooters,
    }[outcome]


def test_never_and_always_hold_in_every_continuation():
    outcomes = ["queen", "queen_this_trick", "queen_without_moon", "jack", "no_tricks", "own_moon"]
    checked = Counter()
    for truth in iterate_choices():
        if truth.deal.waiting:
            continue
        facts = PositionFacts(truth.deal.view(truth.seat))
        measures = [(outcome, None) for outcome in outcomes]
        measures += [("opponent_moon", seat) for seat in [None, *facts.opponents]]
        deal = next(truth.finish_deals(truth.better[0]))
        for outcome, seat in measures:
            expected = get_certain_result(facts, truth.better, outcome, seat)
            if expected is not None:
                actual = observe_outcome(truth, deal, outcome, seat)
                assert actual == expected, f"{outcome} {seat} after {truth.better}\n{truth.deal}"
                checked[outcome, expected] += 1
    assert len(checked) == 11
    assert min(checked.values()) >= 10
