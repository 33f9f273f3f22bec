name: 7. Negation
description: |-
  `NOT { pattern }` keeps a match when the pattern finds nothing.

  - It uses the values that are bound above it, so bind them first.
  - A variable that first appears inside `NOT` belongs to that block alone.
  - It means *not known*, which is not the same as *known to be false*.
