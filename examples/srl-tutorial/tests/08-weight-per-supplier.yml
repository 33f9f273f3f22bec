name: Weight per supplier
tags: [8. Counting and summing]
description: |-
  `:shipsGrams` should be the total weight of a supplier's parts, not their number.
subject: sqlib:rule-set/Weight per supplier
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :alder :shipsGrams 1800 .
        :birch :shipsGrams 420 .
