"""The settings of a training run. Each field is a command-line flag."""

from dataclasses import dataclass, fields

from hearts.bots.network.schema import ALIGNMENT


@dataclass(frozen=True)
class Settings:
    """The defaults train the shipped networks on one processor core."""

    # The run ends at the first of these limits, and the schedules stretch to fit it.
    minutes: float = 480.0
    deals: float = 1e12
    seed: int = 0
    bfloat16: int = 1  # 0 for a processor that lacks it
    report_seconds: float = 300.0
    match_deals: int = 5_000  # duplicate deals against each opponent, in each report

    # The policy chooses `expert`'s moves, and gives a search its priors and beliefs.
    suit_width: int = 80
    width: int = 224
    card_width: int = 64
    policy_blocks: int = 2
    # A search runs the critic once for each rollout,
    critic_suit_width: int = 96
    critic_width: int = 256
    critic_blocks: int = 2
    # and the rollout policy, a distilled copy of the policy, about eleven times.
    rollout_suit_width: int = 64
    rollout_width: int = 160
    rollout_card_width: int = 64
    rollout_blocks: int = 1

    # The actors.
    tables: int = 1024  # deals in each actor task
    depth: int = 16  # cards played after a move, before the critic values it
    use_rollout_policy: int = 1  # 0 plays the rollouts with the policy itself

    # The learner. The entropy bonus is in points.
    batch_size: int = 2048
    learning_rate: float = 1.7e-4
    weight_decay: float = 0.02
    first_entropy: float = 0.05
    last_entropy: float = 0.025
    # Weighs the mean log-probability of the moves, as a multiple of the entropy bonus.
    # Unlike entropy, it keeps a move's probability from falling too low to recover.
    curiosity: float = 0.3
    belief_weight: float = 0.5

    # Fractions of the tables.
    house_rules: float = 0.3
    with_standings: float = 0.45
    with_simple_bots: float = 0.3

    def __post_init__(self) -> None:
        for field in fields(self):
            # The card scorer's hidden layer has half of its width.
            multiple = 2 * ALIGNMENT if field.name.endswith("card_width") else ALIGNMENT
            value = getattr(self, field.name)
            if field.name.endswith("width") and (value <= 0 or value % multiple):
                raise ValueError(
                    f"{field.name} must be a positive multiple of {multiple}, got {value}"
                )


PROFILES = {
    "cpu": Settings(),
    "gpu": Settings(
        minutes=24,
        report_seconds=45,
        match_deals=50_000,
        suit_width=128,
        width=384,
        card_width=128,
        policy_blocks=4,
        critic_width=320,
        critic_blocks=4,
        tables=49_152,
        first_entropy=0.1,
        use_rollout_policy=0,
        batch_size=8192,
        learning_rate=5e-4,
    ),
    # Small networks on the standard game alone.
    "baseline": Settings(
        minutes=120,
        suit_width=48,
        width=112,
        card_width=64,
        policy_blocks=1,
        critic_suit_width=48,
        critic_width=112,
        critic_blocks=1,
        rollout_suit_width=48,
        rollout_width=112,
        use_rollout_policy=0,
        learning_rate=1e-3,
        first_entropy=0.3,
        house_rules=0.0,
        with_standings=0.0,
        with_simple_bots=0.0,
    ),
}
