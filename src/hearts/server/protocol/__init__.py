"""The JSON types that the page and the server exchange, one module for each feature.

`python -m hearts.server.json_schema` prints the schema of every struct in this package, from which
the page's TypeScript types are generated. Field names are JSON keys and tags are explicit, so
renaming a class changes nothing on the wire.

A card is text such as "QS" or "TD". Seats count from 0, and seat + 1 is to the left. A failed
request is answered with an `ErrorMessage` and a 4xx or 5xx status.
"""
