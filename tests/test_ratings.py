import math
import random
from statistics import fmean

import pytest

from hearts import bots
from hearts.ratings import (
    BOT_RATINGS,
    RatedSeat,
    Rating,
    get_bot_rating,
    suggest_level,
    update_rating,
)


def create_seats(totals, rating=None, level="casual", teams=range(4)):
    """Return a player in seat 0 and three bots of `level`."""
    ratings = [rating or Rating(), *[get_bot_rating(level)] * 3]
    return [RatedSeat(*values) for values in zip(ratings, teams, totals, strict=True)]


def test_every_level_has_a_rating_above_the_level_below():
    assert tuple(sorted(BOT_RATINGS, key=BOT_RATINGS.get)) == bots.LEVELS


def test_each_rank_is_worth_more_than_the_next_and_every_game_reduces_uncertainty():
    ratings = [update_rating(create_seats([total, 40, 60, 80]), 0) for total in (0, 50, 70, 100)]
    means = [rating.mean for rating in ratings]
    assert means[0] > means[1] > Rating().mean > means[2] > means[3]
    assert all(rating.deviation < Rating().deviation for rating in ratings)


def test_a_tie_is_between_a_win_and_a_loss():
    win, tie, loss = (
        update_rating(create_seats([total, 40, 60, 80]), 0).mean for total in (39, 40, 41)
    )
    assert tie == pytest.approx((win + loss) / 2)
    assert win > loss


def test_the_result_does_not_depend_on_the_seat():
    seats = create_seats([50, 40, 60, 100])
    assert update_rating(seats[1:] + seats[:1], 3) == update_rating(seats, 0)


def test_beating_stronger_bots_gains_more():
    means = [
        update_rating(create_seats([0, 40, 60, 100], level=level), 0).mean for level in bots.LEVELS
    ]
    assert means == sorted(set(means))


def test_a_forfeit_is_last_place_whatever_the_total():
    forfeited = update_rating(create_seats([0, 40, 60, 80]), 0, has_forfeited=True)
    assert forfeited == update_rating(create_seats([100, 40, 60, 80]), 0)


def test_partners_win_together_and_a_strong_partner_reduces_the_gain():
    seats = create_seats([20, 100, 20, 100], teams=(0, 1, 0, 1))
    with_master = [*seats[:2], seats[2]._replace(rating=get_bot_rating("master")), seats[3]]
    assert update_rating(seats, 0).mean > update_rating(with_master, 0).mean > Rating().mean


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_rating_converges_to_the_true_skill_within_its_stated_uncertainty(level):
    generator = random.Random(level)

    def sample_total(skill):
        # Differences of Gumbel variables are logistic, as the model assumes.
        return round(-skill + 400 / math.log(10) * math.log(generator.expovariate()))

    true_skill = BOT_RATINGS[level]
    ratings = []
    for _ in range(40):
        rating = Rating()
        for _ in range(30):
            opponent = suggest_level(rating)
            totals = map(sample_total, [true_skill, *[BOT_RATINGS[opponent]] * 3])
            rating = update_rating(create_seats(totals, rating, opponent), 0)
        ratings.append(rating)
    assert fmean(rating.mean for rating in ratings) == pytest.approx(true_skill, abs=30)
    assert fmean(abs(rating.mean - true_skill) < rating.uncertainty for rating in ratings) >= 0.85
    assert not any(rating.is_provisional for rating in ratings)


def test_the_suggested_level_is_the_closest():
    assert [suggest_level(Rating(mean + 5)) for mean in BOT_RATINGS.values()] == list(BOT_RATINGS)
    assert suggest_level(Rating()) == "casual"
