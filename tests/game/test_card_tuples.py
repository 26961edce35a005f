import gc
import random
import sys

from hearts.game.cards import ALL_CARDS_MASK, PACK, unpack_mask
from hearts.game.kernel.card_tuples import select_cards


def test_both_ways_to_unpack_a_mask_give_its_cards():
    rng = random.Random(0)
    for mask in [0, ALL_CARDS_MASK, *(rng.getrandbits(52) for _ in range(200))]:
        expected = tuple(card for card in PACK if mask >> card & 1)
        assert select_cards(PACK, mask) == unpack_mask(mask) == expected
        assert hash(select_cards(PACK, mask)) == hash(expected)


def test_reference_counts_are_balanced():
    gc.collect()
    card = PACK[0]
    expected_counts = sys.getrefcount(card), sys.getrefcount(PACK)
    for _ in range(100):
        select_cards(PACK, 1)
    actual_counts = sys.getrefcount(card), sys.getrefcount(PACK)
    assert actual_counts == expected_counts
