"""Every route for reviews, history, practice, puzzles and lessons."""

from hearts.server.api import daily, history, lessons, practice, puzzles, records, reviews

routes = [
    *reviews.routes,
    *records.routes,
    *history.routes,
    *practice.routes,
    *daily.routes,
    *puzzles.routes,
    *lessons.routes,
]
