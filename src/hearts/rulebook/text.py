"""Expresses a `Rules` as sentences for the rules page, the table's help and the card."""

from dataclasses import dataclass
from typing import NamedTuple

from hearts.formatting import format_signed, join_list, pluralize
from hearts.game.cards import Card
from hearts.game.rules import REMOVED_CARDS, Rules, Scoring

SOURCE = "Hearts has no governing body or official rulebook. Source: the Hearts page at Pagat.com."
SOURCE_URL = "https://www.pagat.com/reverse/hearts.html"


@dataclass(frozen=True)
class Section:
    """One topic of the rules. `rows`, each a term and its text, precede `paragraphs`."""

    key: str
    heading: str
    paragraphs: tuple[str, ...] = ()
    rows: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class GlossaryEntry:
    """A term of the game and its meaning."""

    key: str
    term: str
    meaning: str


class Equipment(NamedTuple):
    """Phrases for the players and the pack that a game needs."""

    players: str
    pack: str


class Penalties(NamedTuple):
    """The penalty cards under one value of `Rules.scoring`."""

    heart_text: str
    points_by_spade: dict[str, int]
    total_points: int
    min_card_points: int


# A copy of the kernel's values, because importing the kernel loads Numba. A test compares the two.
PENALTIES: dict[Scoring, Penalties] = {
    "standard": Penalties("1 point", {"Q♠": 13}, total_points=26, min_card_points=1),
    "spot": Penalties(
        "its rank, from 2 up to 14 for the ace", {"Q♠": 25}, total_points=129, min_card_points=2
    ),
    "black_maria": Penalties(
        "1 point", {"Q♠": 13, "K♠": 10, "A♠": 7}, total_points=43, min_card_points=1
    ),
}


def build_sections(rules: Rules) -> tuple[Section, ...]:
    """Return the sections that explain `rules`, in reading order."""
    return (
        _build_idea_section(rules),
        _build_deal_section(rules),
        _build_trick_section(rules),
        _build_restrictions_section(rules),
        _build_scoring_section(rules),
        _build_moon_section(rules),
        _build_ending_section(rules),
        _SCREEN_SECTION,
    )


def build_glossary(rules: Rules) -> tuple[GlossaryEntry, ...]:
    """Return the game's terms, with their meanings under `rules`."""
    queen_points = PENALTIES[rules.scoring].points_by_spade["Q♠"]
    queen_comparison = (
        "make her the costliest card"
        if rules.scoring == "spot"
        else "equal all the hearts together"
    )
    lady = f"The Queen of Spades. Her {queen_points} points {queen_comparison}."
    void = "Holding no card of a suit, so free to throw away another when it is led."
    breaking = {
        "discard": "Throwing the first heart on another suit. Hearts may then be led.",
        "heart": "Playing the first heart. Hearts may then be led.",
        "heart_or_queen": "Playing the first heart, or Q♠. Hearts may then be led.",
        "free": "Playing the first heart. In this game no lead has to wait for it.",
    }[rules.breaking]
    moon = f"Taking {_format_penalty_cards(rules)} in one deal."
    if rules.moon == "none":
        moon += " In this game it earns nothing."
    return (
        GlossaryEntry("trick", "Trick", "One card from each player, in turn."),
        GlossaryEntry("lead", "Lead", "To play the first card of a trick."),
        GlossaryEntry("follow_suit", "Follow suit", "To play a card of the suit led."),
        GlossaryEntry("void", "Void", void),
        GlossaryEntry("breaking_hearts", "Breaking hearts", breaking),
        GlossaryEntry("shooting_the_moon", "Shooting the moon", moon),
        GlossaryEntry("lady", "The Lady", lady),
    )


def build_irregularities_section(rules: Rules) -> Section:
    """Return the remedies for mistakes that can only happen with a real pack."""
    points = PENALTIES[rules.scoring].total_points
    offender = "the offender’s team" if rules.partners else "the offender"
    revoke = (
        "Not following suit when you could. Put it right before the next lead, at no cost. "
        f"Found later, it ends the deal: {offender} scores {points} and the others 0."
    )
    misdeal = (
        "A card is shown in the dealing, or a hand has the wrong number of cards. "
        "Nobody scores. The same player deals again, and the pass does not move on."
    )
    lead_out_of_turn = (
        "Take the card back, with any played on it, and let the right player lead. "
        "Once everyone has played to the trick, it stands."
    )
    rows = (("Revoke", revoke), ("Misdeal", misdeal), ("Lead out of turn", lead_out_of_turn))
    return Section("irregularities", "When something goes wrong", rows=rows)


def describe_equipment(rules: Rules) -> Equipment:
    """Return phrases for the players and the pack that `rules` needs."""
    players = f"{rules.players} players" + (" in two teams" if rules.partners else "")
    removed_cards = [Card(card).pretty for card in REMOVED_CARDS[rules.players]]
    pack = f"a pack without {join_list(removed_cards)}" if removed_cards else "one 52-card pack"
    return Equipment(players, pack)


def _format_penalty_cards(rules: Rules) -> str:
    return join_list(["all 13 hearts", *PENALTIES[rules.scoring].points_by_spade])


def _build_idea_section(rules: Rules) -> Section:
    spades = "the top three spades" if rules.scoring == "black_maria" else "the Queen of Spades"
    idea = f"Avoid taking hearts and {spades}. They cost points, and the lowest score wins."
    return Section("idea", "The idea", (idea,))


def _build_deal_section(rules: Rules) -> Section:
    deal = f"Take turns to deal, moving left: {rules.hand_size} cards each. Aces are high."
    return Section("deal", "The deal and the pass", (deal, *_describe_pass(rules)))


def _describe_pass(rules: Rules) -> tuple[str, ...]:
    directions = set(rules.passing)
    if directions == {"hold"}:
        return ("There is no pass: every deal is a hold deal, a test of the hand you were dealt.",)
    procedure = (
        f"Everyone passes {pluralize(rules.pass_size, 'card')} face down, all at once. "
        "Pass before you look at what arrives."
    )
    if directions == {"scatter"}:
        cycle = "Always scatter."
    elif len(directions) == 1:
        cycle = f"Always pass {rules.passing[0]}."
    else:
        cycle = f"From the first deal the pass goes {', '.join(rules.passing)}, and round again."
    if "scatter" in directions:
        cycle += " To scatter, give one card to each other player."
    if "hold" in directions:
        cycle += " A hold deal has no pass: it tests how you play the hand you were dealt."
    return procedure, cycle


def _build_trick_section(rules: Rules) -> Section:
    removed_cards = REMOVED_CARDS[rules.players]
    lowest_club = next(club for club in ("2C", "3C", "4C") if club not in removed_cards)
    holder = f"Whoever holds {Card(lowest_club).pretty}"
    if set(rules.passing) != {"hold"}:
        holder += " after the pass"
    opening = {
        "lowest_club": f"{holder} leads it.",
        "any_club": f"{holder} leads any club.",
        "left_of_dealer": "The player on the dealer’s left leads first.",
    }[rules.opening]
    paragraphs = (
        f"{opening} Play goes to the left. Follow suit if you can; if not, play another suit.",
        "The highest card of the suit led takes the trick, and its taker leads next.",
    )
    return Section("trick", "Playing a trick", paragraphs)


def _build_restrictions_section(rules: Rules) -> Section:
    barred_cards = join_list(["heart", *PENALTIES[rules.scoring].points_by_spade], "or")
    first_trick = (
        "Penalty cards are allowed, as on any other."
        if rules.first_trick_points
        else f"No {barred_cards}, unless you hold nothing else."
    )
    restriction_count = [not rules.first_trick_points, rules.breaking != "free"].count(True)
    return Section(
        "restrictions",
        ("No restrictions", "One restriction", "Two restrictions")[restriction_count],
        rows=(("First trick", first_trick), ("Leading hearts", _describe_heart_leads(rules))),
    )


def _describe_heart_leads(rules: Rules) -> str:
    if rules.breaking == "free":
        return "Allowed without waiting for hearts to be broken."
    condition = {
        "discard": "a heart has been thrown on another suit",
        "heart": "any heart has been played",
        "heart_or_queen": "any heart or Q♠ has been played",
    }[rules.breaking]
    exception = (
        "only hearts. With only Q♠ and hearts, lead Q♠."
        if rules.forced_queen_lead
        else "only hearts, or only hearts and Q♠."
    )
    clarification = {
        "discard": " Neither Q♠ nor an early heart lead breaks hearts.",
        "heart": " Q♠ does not break hearts.",
    }.get(rules.breaking, "")
    return f"Not until {condition}, unless you hold {exception}{clarification}"


def _build_scoring_section(rules: Rules) -> Section:
    penalties = PENALTIES[rules.scoring]
    rows = [("Each ♥", penalties.heart_text)]
    rows += [(card, f"{points} points") for card, points in penalties.points_by_spade.items()]
    has_moon = rules.moon != "none"
    if rules.jack_of_diamonds:
        qualifier = ", moon or not" if has_moon else ""
        rows.append(("J♦", f"{format_signed(rules.jack_of_diamonds)} points{qualifier}"))
    if rules.no_tricks_bonus:
        qualifier = ", except in a moon deal" if has_moon else ""
        rows.append(("No tricks", f"{format_signed(rules.no_tricks_bonus)} points{qualifier}"))
    procedure = (
        "Partners sit opposite and pool their tricks. Both score the points in them."
        if rules.partners
        else "When all the cards are played, add the points in your tricks to your total."
    )
    return Section("scoring", "Scoring", (procedure,), tuple(rows))


def _build_moon_section(rules: Rules) -> Section:
    penalties = PENALTIES[rules.scoring]
    points = penalties.total_points
    team_qualifier = " between you" if rules.partners else ""
    condition = f"Take {_format_penalty_cards(rules)}{team_qualifier}"
    if rules.moon == "none":
        no_moon = f"{condition}, and you score all {points} points. There is no reward."
        return Section("moon", "No shooting the moon", (no_moon,))
    opponents = "each opponent" if rules.partners else "everyone else"
    addition = f"you score 0 and {opponents} scores {points}."
    reward = {
        "add": addition,
        "subtract": f"you score −{points} and {opponents} scores 0.",
        "auto": f"{addition} If that would end the game with you losing, "
        f"you score −{points} instead.",
    }[rules.moon]
    moon = f"{condition}, and {reward}"
    if rules.jack_of_diamonds:
        moon += " You do not need J♦."
    if rules.sun:
        moon += f" Take every trick too (the sun) and it is {2 * points}, not {points}."
    near_miss = (
        "Missing by one card is the worst result: "
        f"you keep what you took, up to {points - penalties.min_card_points} points."
    )
    return Section("moon", "Shooting the moon", (moon, near_miss))


def _build_ending_section(rules: Rules) -> Section:
    target = pluralize(rules.target, "point")
    end_condition = (
        f"The game lasts {pluralize(rules.deals, 'deal')}."
        if rules.deals
        else f"The game ends after the deal in which someone reaches {target}."
    )
    tie = "a tie is shared" if rules.ties == "share" else "deal again to break a tie"
    paragraphs = [f"{end_condition} The lowest total wins; {tie}."]
    if rules.exact_target_reset is not None:
        paragraphs.append(
            f"Land on exactly {rules.target:,} and your total falls to {rules.exact_target_reset}."
        )
    return Section("ending", "Winning", tuple(paragraphs))


_SCREEN_SECTION = Section(
    "screen",
    "What the table shows",
    (
        "On screen, a card you may not play turns grey: touch it to see why. "
        "A finished trick waits to be read, then clears towards its taker.",
    ),
)
