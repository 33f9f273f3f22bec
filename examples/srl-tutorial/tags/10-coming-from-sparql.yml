name: 10. Coming from SPARQL
description: |-
  A rule looks like a `CONSTRUCT` query, and differs in a few ways. Turn on **Offer to convert
  SPARQL** to have the first two rewritten for you.

  - `SET` is the counterpart of `BIND`, not its synonym. When the expression fails, `BIND`
    leaves the variable unbound and `SET` drops the match.
  - `NOT` is the counterpart of `FILTER NOT EXISTS`. It applies where it stands, not to the
    whole group.
  - No variable is ever unbound, so there is no `OPTIONAL`. For `UNION`, write two rules.
  - Paths have no `*` or `+`. Use recursion.

  The W3C's SPARQL 1.2 RL has more in its section *Relationship between SRL and SPARQL*:
  <https://www.w3.org/TR/sparql12-rl/>
