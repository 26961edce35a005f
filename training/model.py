"""The networks in PyTorch. `hearts.bots.network.inference` runs their quantized weights.

The attribute names of the layers are the names in a weights file.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hearts.bots.network.inference import OUTPUT_INDEX_OFFSET, PRESENT_OFFSET
from hearts.bots.network.schema import (
    ALIGNMENT,
    CARD_DTYPE,
    CRITIC_OUTPUT_COUNT,
    NORM_EPSILON,
    ONE,
    POLICY_OUTPUT_COUNT,
    SUIT_COUNT,
    SUIT_DTYPE,
    SUIT_PUBLIC_SIZE,
    TABLE_DTYPE,
    TABLE_PUBLIC_SIZE,
    VALUE_KIND_COUNT,
)
from hearts.bots.network.weights import Layer, quantize_layers
from hearts.game.cards import SUIT_SIZE
from training.settings import Settings

MASKED_LOGIT = -1e4
OUTPUT_INIT_SCALE = 0.05


class InputTensors(NamedTuple):
    """An `InputBatch` as int8 tensors, whose last axis is the bytes of a record."""

    suits: Tensor
    table: Tensor
    cards: Tensor


def _normalize(state: Tensor) -> Tensor:
    return functional.rms_norm(state, state.shape[-1:], eps=NORM_EPSILON)


def _create_output_layer(input_count: int, output_count: int) -> nn.Linear:
    """Return a layer whose outputs start near zero, padded to a multiple of ALIGNMENT."""
    layer = nn.Linear(input_count, output_count + -output_count % ALIGNMENT)
    with torch.no_grad():
        layer.weight *= OUTPUT_INIT_SCALE
        layer.bias.zero_()
    return layer


def _apply_input_layer(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """Apply `layer` to the first `layer.in_features` bytes of `inputs`."""
    is_autocast = torch.is_autocast_enabled(inputs.device.type)
    dtype = torch.bfloat16 if is_autocast else layer.weight.dtype
    return functional.linear(
        inputs[..., : layer.in_features].to(dtype), layer.weight / ONE, layer.bias
    )


def gather_choice_logits(outputs: Tensor, cards: Tensor) -> Tensor:
    """Return the logits (row, choice) from the policy's `outputs` (row, suit, output)."""
    logits = outputs[..., :SUIT_SIZE].flatten(1).float()
    logits = logits.gather(1, cards[..., OUTPUT_INDEX_OFFSET].long())
    return logits.masked_fill(cards[..., PRESENT_OFFSET] == 0, MASKED_LOGIT)


class Trunk(nn.Module):
    """One encoder shared by the four suits, then residual blocks over the whole table."""

    def __init__(
        self, input_counts: tuple[int, int], suit_width: int, width: int, block_count: int
    ) -> None:
        super().__init__()
        suit_input_count, table_input_count = input_counts
        self.suit = nn.Linear(suit_input_count, suit_width)
        self.gather = nn.Linear(SUIT_COUNT * suit_width, width)
        self.table = nn.Linear(table_input_count, width)
        self.expand = nn.ModuleList(nn.Linear(width, width) for _ in range(block_count))
        self.contract = nn.ModuleList(nn.Linear(width, width) for _ in range(block_count))
        for layer in (self.suit, self.gather):
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")

    def encode(self, inputs: InputTensors) -> tuple[Tensor, Tensor]:
        """Return the normalized state (row, unit) and the suit states (row, suit, unit)."""
        suit_states = _apply_input_layer(self.suit, inputs.suits).relu()
        state = self.gather(suit_states.flatten(1)) + _apply_input_layer(self.table, inputs.table)
        for expand, contract in zip(self.expand, self.contract, strict=True):
            state = state + contract(expand(_normalize(state)).relu())
        return _normalize(state), suit_states


class Policy(Trunk):
    """Predicts the acting seat's move, and the holder of each unseen card."""

    def __init__(self, suit_width: int, width: int, card_width: int, block_count: int) -> None:
        super().__init__((SUIT_PUBLIC_SIZE, TABLE_PUBLIC_SIZE), suit_width, width, block_count)
        self.scatter = nn.Linear(width, SUIT_COUNT * suit_width)
        self.head = _create_output_layer(suit_width, POLICY_OUTPUT_COUNT)
        # The card scorer, which all choices share.
        self.card = nn.Linear(CARD_DTYPE.itemsize, card_width)
        self.context = _create_output_layer(width, card_width)
        self.weigh = nn.Linear(card_width, card_width // 2)
        self.merit = _create_output_layer(card_width // 2, 1)
        for layer in (self.card, self.weigh):
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")

    def _score_cards(self, cards: Tensor, state: Tensor) -> Tensor:
        is_present = cards[..., PRESENT_OFFSET] != 0
        rows, columns = is_present.nonzero(as_tuple=True)
        contexts = self.context(state).to(self.card.weight.dtype).index_select(0, rows)
        # On a processor, bfloat16 is slow for batches whose size varies.
        with torch.autocast(state.device.type, enabled=False):
            embeddings = (_apply_input_layer(self.card, cards[rows, columns]) + contexts).relu()
            logits = self.merit(self.weigh(embeddings).relu())[:, 0].float()
        return logits.new_zeros(is_present.shape).index_put((rows, columns), logits)

    def forward(self, inputs: InputTensors) -> tuple[Tensor, Tensor]:
        """Return the move logits (row, choice) and the holder logits (row, suit, output)."""
        state, suit_states = self.encode(inputs)
        outputs = self.head((suit_states + self.scatter(state).view_as(suit_states)).relu())
        logits = gather_choice_logits(outputs, inputs.cards) + self._score_cards(
            inputs.cards, state
        )
        return logits, outputs[..., SUIT_SIZE:POLICY_OUTPUT_COUNT]


class Critic(Trunk):
    """Predicts every seat's score and payoff from all the hands."""

    def __init__(self, suit_width: int, width: int, block_count: int) -> None:
        super().__init__(
            (SUIT_DTYPE.itemsize, TABLE_DTYPE.itemsize), suit_width, width, block_count
        )
        self.head = _create_output_layer(width, CRITIC_OUTPUT_COUNT)
        # Points already taken reach the output linearly.
        self.shortcut = _create_output_layer(TABLE_DTYPE.itemsize, CRITIC_OUTPUT_COUNT)

    def forward(self, inputs: InputTensors) -> Tensor:
        """Return the values (row, SCORE or PAYOFF, relative seat)."""
        state, _ = self.encode(inputs)
        outputs = self.head(state).float() + _apply_input_layer(self.shortcut, inputs.table).float()
        return outputs[:, :CRITIC_OUTPUT_COUNT].unflatten(1, (VALUE_KIND_COUNT, -1))


class Model(nn.Module):
    """The three networks of a weights file, with the sizes in `settings`."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.policy = Policy(
            settings.suit_width, settings.width, settings.card_width, settings.policy_blocks
        )
        self.critic = Critic(
            settings.critic_suit_width, settings.critic_width, settings.critic_blocks
        )
        self.rollout = Policy(
            settings.rollout_suit_width,
            settings.rollout_width,
            settings.rollout_card_width,
            settings.rollout_blocks,
        )

    def quantize(self) -> Mapping[str, Layer]:
        """Return the layers in int8, as a weights file stores them."""
        return quantize_layers(
            {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        )
