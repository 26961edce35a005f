"""A label and a line of help for every preset, option and value."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hearts.formatting import pluralize
from hearts.game.rules import CHOICES


class Label(NamedTuple):
    """The text that a form shows for a preset or a value."""

    label: str
    help: str


@dataclass(frozen=True)
class RuleOption:
    """The text for the field `name` of `Rules`."""

    name: str
    label: str
    help: str
    value_labels: dict[Any, Label] = field(default_factory=dict)  # empty for a free number
    difference_template: str = "{label}: {value_label}"  # formatted by `list_differences`
    unset_label: str | None = None  # the label of the value None


PRESET_LABELS = {
    "standard": Label("Standard", "The classic game: four players, to 100 points."),
    "omnibus": Label("Omnibus", "One card is worth winning: the Jack of Diamonds scores −10."),
    "spot": Label("Spot Hearts", "Hearts cost their rank and the Queen 25, to 500 points."),
    "partnership": Label(
        "Partnership", "Two teams of two pool their tricks and can shoot together."
    ),
    "black_maria": Label("Black Maria", "For three, with the King and Ace of Spades costly too."),
}

OPTION_GROUPS = {
    "The game": (
        RuleOption(
            "players",
            "Players",
            "Low cards leave the pack so that it deals out evenly.",
            {
                3: Label("3", "17 cards each, without 2♦."),
                4: Label("4", "13 cards each, from the whole pack."),
                5: Label("5", "10 cards each, without 2♣ and 2♦."),
                6: Label("6", "8 cards each, without 2♣, 3♣, 2♦ and 2♠."),
            },
            difference_template="{value} players",
        ),
        RuleOption(
            "partners",
            "Partners",
            "Whether opposite seats play as a team.",
            {
                False: Label("No", "Everyone plays for themselves."),
                True: Label(
                    "Yes", "Opposite seats pool their tricks and may shoot together. Needs four."
                ),
            },
            difference_template="Opposite seats are partners",
        ),
        RuleOption(
            "target",
            "Target",
            "The game ends when someone reaches this total.",
            difference_template="Target: {value}",
        ),
        RuleOption(
            "deals",
            "Deals",
            "End the game after this many deals, whatever the totals.",
            difference_template="Deals: {value}",
            unset_label="Play to the target",
        ),
        RuleOption(
            "exact_target_reset",
            "Exact-target reset",
            "A reprieve for landing exactly on the target.",
            {
                None: Label("None", "Landing exactly on the target is nothing special."),
                50: Label("To 50", "Land exactly on the target and your total falls to 50."),
                0: Label("To 0", "Land exactly on the target and your total falls to 0."),
            },
            difference_template="Exactly on the target falls to {value}",
            unset_label="None",
        ),
        RuleOption(
            "ties",
            "Ties",
            "What happens when the lowest total is tied at the end.",
            {
                "share": Label("Share", "The tied players all win."),
                "play_on": Label("Play on", "Deal again until the tie is broken."),
            },
        ),
    ),
    "The pass": (
        RuleOption(
            "passing",
            "Passing",
            "Where the pass goes, deal by deal, before it starts again.",
            {
                "left": Label("Left", "To the player on your left."),
                "right": Label("Right", "To the player on your right."),
                "across": Label("Across", "To the player opposite. Needs four or six players."),
                "hold": Label("Hold", "No pass: play the hand you were dealt."),
                "scatter": Label(
                    "Scatter", "One card to each other player. Needs four, passing three."
                ),
            },
        ),
        RuleOption(
            "pass_size",
            "Pass size",
            "How many cards each player passes.",
            {
                size: Label(str(size), f"Everyone passes {pluralize(size, 'card')}.")
                for size in CHOICES["pass_size"]
            },
            difference_template="Cards passed: {value}",
        ),
    ),
    "The play": (
        RuleOption(
            "opening",
            "Opening lead",
            "Who leads to the first trick, and with what.",
            {
                "lowest_club": Label("Lowest club", "Whoever holds the lowest club leads it."),
                "any_club": Label("Any club", "Whoever holds the lowest club leads any club."),
                "left_of_dealer": Label(
                    "Left of dealer", "The player on the dealer’s left leads first."
                ),
            },
        ),
        RuleOption(
            "first_trick_points",
            "Points on the first trick",
            "Whether the first trick is safe.",
            {
                False: Label(
                    "Barred", "No penalty card on the first trick, unless you hold nothing else."
                ),
                True: Label("Allowed", "Penalty cards may fall on the first trick."),
            },
        ),
        RuleOption(
            "breaking",
            "Breaking hearts",
            "What must happen before a heart may be led.",
            {
                "discard": Label(
                    "A discarded heart", "A heart must be played on a trick of another suit."
                ),
                "heart": Label("Any heart", "Any heart played breaks hearts, a forced lead too."),
                "heart_or_queen": Label(
                    "Heart or Queen", "Any heart or the Queen of Spades breaks hearts."
                ),
                "free": Label("Not needed", "Hearts may be led without waiting."),
            },
        ),
        RuleOption(
            "forced_queen_lead",
            "Forced Queen lead",
            "For a leader with only the Queen and unbroken hearts.",
            {
                True: Label(
                    "Yes", "Holding only the Queen and unbroken hearts, you must lead the Queen."
                ),
                False: Label(
                    "No", "Holding only the Queen and unbroken hearts, you may lead a heart."
                ),
            },
            difference_template="No forced Queen lead",
        ),
    ),
    "The score": (
        RuleOption(
            "scoring",
            "Scoring",
            "What the penalty cards cost.",
            {
                "standard": Label("Standard", "Each heart costs 1 and the Queen of Spades 13."),
                "spot": Label(
                    "Spot", "Hearts cost their rank, 2 to 14, and the Queen of Spades 25."
                ),
                "black_maria": Label("Black Maria", "Each heart costs 1, Q♠ 13, K♠ 10 and A♠ 7."),
            },
            difference_template="{value_help}",
        ),
        RuleOption(
            "jack_of_diamonds",
            "Jack of Diamonds",
            "A reward for whoever takes it, moon or not.",
            {
                0: Label("Nothing", "It is an ordinary card."),
                -5: Label("−5", "Its taker scores −5."),
                -10: Label("−10", "Its taker scores −10."),
            },
        ),
        RuleOption(
            "no_tricks_bonus",
            "No-tricks bonus",
            "A reward for taking no trick in a deal.",
            {
                0: Label("Nothing", "Taking no trick scores 0."),
                -5: Label("−5", "Taking no trick scores −5, unless someone shoots the moon."),
            },
        ),
        RuleOption(
            "moon",
            "Moon",
            "How shooting the moon is paid.",
            {
                "add": Label(
                    "Add to the others", "Every opponent scores all the deal’s penalty points."
                ),
                "subtract": Label(
                    "Subtract", "The shooter takes the deal’s penalty points off their total."
                ),
                "auto": Label(
                    "Add, unless it loses",
                    "Add, but subtract if adding would lose the shooter the game.",
                ),
                "none": Label("No moon", "Taking every penalty card just costs all their points."),
            },
        ),
        RuleOption(
            "sun",
            "Shooting the sun",
            "A moon in which the shooter takes every trick.",
            {
                False: Label("No extra", "Taking every trick is an ordinary moon."),
                True: Label("Double", "A moon that takes every trick counts double."),
            },
        ),
    ),
}
OPTIONS = {option.name: option for group in OPTION_GROUPS.values() for option in group}
