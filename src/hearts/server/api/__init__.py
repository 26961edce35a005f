"""Every route. The matching module of `protocol` lists each feature's paths and bodies."""

from starlette.routing import BaseRoute

from hearts.server.api import (
    clubs,
    evenings,
    learning,
    players,
    ratings,
    rules,
    scorekeeper,
    tables,
)

routes: list[BaseRoute] = [
    *tables.routes,
    *players.routes,
    *rules.routes,
    *learning.routes,
    *scorekeeper.routes,
    *ratings.routes,
    *clubs.routes,
    *evenings.routes,
]
