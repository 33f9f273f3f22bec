name: 2. Joining patterns
description: |-
  A body can hold several patterns, separated by full stops.

  - A variable that appears twice must have the same value in both places. That is a **join**.
  - Patterns that share no variable pair every match with every other.
  - The path `:supplier/:country` is short for two patterns joined by a hidden variable.
