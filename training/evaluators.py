"""Inference for the actors: int8 on a processor, and bfloat16 on a GPU."""

import copy
from collections.abc import Callable, Mapping
from typing import NamedTuple

import torch
from torch import Tensor

from hearts.bots.network.inference import Network, PolicyNetwork
from hearts.bots.network.input_batch import InputBatch
from hearts.bots.network.weights import Layer
from training.model import InputTensors, Model, gather_choice_logits

type Evaluator = Callable[[InputTensors], Tensor]


class Evaluators(NamedTuple):
    """The networks, as functions of inputs on `device`."""

    device: torch.device
    policy: Evaluator  # returns logits (row, choice)
    rollout_policy: Evaluator
    critic: Evaluator  # returns values (row, SCORE or PAYOFF, relative seat)


def create_int8_evaluators(layers: Mapping[str, Layer]) -> Evaluators:
    """Return evaluators that run `layers` on the processor, as the bots do."""
    network = Network(layers)

    def to_input_batch(inputs: InputTensors) -> InputBatch:
        return InputBatch(*(tensor.numpy() for tensor in inputs))

    def wrap_policy(policy: PolicyNetwork) -> Evaluator:
        return lambda inputs: gather_choice_logits(
            torch.from_numpy(policy.run(to_input_batch(inputs))), inputs.cards
        )

    return Evaluators(
        torch.device("cpu"),
        wrap_policy(network.policy),
        wrap_policy(network.rollout_policy),
        lambda inputs: torch.from_numpy(network.critic.run(to_input_batch(inputs))),
    )


def create_evaluators(model: Model) -> Evaluators:
    """Return the fastest evaluators of a snapshot of `model`, on its device."""
    device = next(model.parameters()).device
    if device.type == "cpu":
        return create_int8_evaluators(model.quantize())
    snapshot = copy.deepcopy(model).requires_grad_(False).bfloat16()
    return Evaluators(
        device,
        lambda inputs: snapshot.policy(inputs)[0],
        lambda inputs: snapshot.rollout(inputs)[0],
        snapshot.critic,
    )
