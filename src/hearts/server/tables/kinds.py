"""How the tables of one feature differ from a standard table."""

from dataclasses import dataclass

from hearts.server.models import TableRecord


@dataclass(frozen=True, kw_only=True)
class TableKind:
    """The defaults describe a standard table."""

    # The first deal is an attempt that counts: it stays open, even if left, until it is finished.
    is_single_attempt: bool = False
    # The server seats it for one game. It has no host, no spectator, no newcomer and no rematch.
    is_managed: bool = False
    # Other tables play the same deals, so it never shows the hands, not even in its record.
    conceals_deals: bool = False


TABLE_KINDS = {
    "daily": TableKind(is_single_attempt=True),
    "evening": TableKind(is_managed=True),
    "duplicate": TableKind(is_managed=True, conceals_deals=True),
}
_STANDARD_KIND = TableKind()


def get_table_kind(record: TableRecord) -> TableKind:
    """Return the kind that `record.kind` names."""
    return TABLE_KINDS.get(record.kind, _STANDARD_KIND)
