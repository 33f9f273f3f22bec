name: 8. Counting and summing
description: |-
  `GROUP` gathers matches and computes one value for each gathering.

  ```
  GROUP BY ?key { pattern } [ ?result := COUNT(*) ]
  ```

  - The aggregates are `COUNT`, `SUM`, `MIN` and `MAX`.
  - Only the keys and the results can be used after the block.
  - A key without matches gives no row, rather than a zero.
