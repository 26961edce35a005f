"""The losses, and one pass of gradient descent over a set of samples."""

import torch
from torch import Tensor

from hearts.bots.network.schema import ONE, OTHER_SEAT_COUNT, SUIT_DTYPE
from hearts.game.cards import SUIT_SIZE
from hearts.game.kernel.jit import get_field_offset
from training.actor import Samples, find_passes
from training.model import MASKED_LOGIT, InputTensors, Model
from training.settings import Settings
from training.tables import Tables

HOLDER_OFFSET = get_field_offset(SUIT_DTYPE, "holder")
POLICY_LOSS_WEIGHT = 0.5  # for each point
DISTILLATION_TEMPERATURE = 1.5
MAX_GRADIENT_NORM = 1.0
METRIC_NAMES = ("entropy", "value_loss", "belief_loss", "distillation_loss")


def _compute_belief_loss(holder_logits: Tensor, suits: Tensor, is_pass: Tensor) -> Tensor:
    """Return the cross-entropy of the true holder of each unseen card, after the pass."""
    holders = suits[..., HOLDER_OFFSET : HOLDER_OFFSET + OTHER_SEAT_COUNT * SUIT_SIZE] / ONE
    holders *= ~is_pass[:, None, None]
    log_probabilities = holder_logits.float().unflatten(2, (OTHER_SEAT_COUNT, -1)).log_softmax(2)
    return -(holders * log_probabilities.flatten(2)).sum() / holders.sum().clamp(min=1)


def _compute_distillation_loss(student_logits: Tensor, teacher_logits: Tensor) -> Tensor:
    student = (student_logits / DISTILLATION_TEMPERATURE).log_softmax(1)
    teacher = (teacher_logits.detach() / DISTILLATION_TEMPERATURE).log_softmax(1)
    return (teacher.exp() * (teacher - student)).sum(1).mean()


class Learner:
    """Trains `model`, on its device."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self._model = model
        self._settings = settings
        self._device = next(model.parameters()).device
        self.optimizer = torch.optim.AdamW(
            model.parameters(), betas=(0.9, 0.99), weight_decay=settings.weight_decay, fused=True
        )

    def _compute_loss(self, batch: list[Tensor], entropy_bonus: float) -> tuple[Tensor, Tensor]:
        """Return the loss, and the values of METRIC_NAMES."""
        *input_tensors, is_pass, candidates, is_valid, gains, values = batch
        inputs = InputTensors(*input_tensors)
        with torch.autocast(self._device.type, torch.bfloat16, bool(self._settings.bfloat16)):
            logits, holder_logits = self._model.policy(inputs)
            rollout_logits, _ = self._model.rollout(inputs)
            predictions = self._model.critic(inputs)
        log_probabilities = (
            logits.gather(1, candidates).masked_fill(~is_valid, MASKED_LOGIT).log_softmax(1)
        )
        probabilities = log_probabilities.exp()
        expected_gain = (probabilities * gains).sum(1).mean()
        entropy = -(probabilities * log_probabilities).sum(1).mean()
        mean_log_probability = ((log_probabilities * is_valid).sum(1) / is_valid.sum(1)).mean()
        exploration = entropy + self._settings.curiosity * mean_log_probability
        policy_loss = -POLICY_LOSS_WEIGHT * (expected_gain + entropy_bonus * exploration)
        value_loss = (predictions - values).square().mean()
        belief_loss = _compute_belief_loss(holder_logits, inputs.suits, is_pass)
        distillation_loss = _compute_distillation_loss(rollout_logits, logits)
        loss = (
            policy_loss
            + self._settings.belief_weight * belief_loss
            + value_loss
            + distillation_loss
        )
        return loss, torch.stack([entropy, value_loss, belief_loss, distillation_loss]).detach()

    def update(
        self, samples: Samples, learning_rate: float, entropy_bonus: float
    ) -> dict[str, float]:
        """Take one pass over `samples`, and return the means of METRIC_NAMES."""
        tables, *targets = samples
        tables = Tables(
            *(
                part.to(self._device)
                for part in (tables.positions, tables.player_types, tables.rng_keys)
            )
        )
        columns = [
            *tables.encode(tables.list_rows(), has_critic_inputs=True),
            find_passes(tables.positions),
            *(target.to(self._device) for target in targets),
        ]
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate
        # Equal batches reuse the compiled matrix kernels, so the remainder is dropped.
        batch_size = min(self._settings.batch_size, len(tables))
        order = torch.randperm(len(tables), device=self._device)
        metrics = []
        for rows in order[: len(order) - len(order) % batch_size].view(-1, batch_size):
            loss, batch_metrics = self._compute_loss(
                [column[rows] for column in columns], entropy_bonus
            )
            self.optimizer.zero_grad()
            loss.backward()
            for network in self._model.children():
                torch.nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
            self.optimizer.step()
            metrics.append(batch_metrics)
        return dict(zip(METRIC_NAMES, torch.stack(metrics).mean(0).tolist(), strict=True))
