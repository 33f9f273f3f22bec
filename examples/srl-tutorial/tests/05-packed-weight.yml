name: Packed weight
tags: [5. Computing values]
description: |-
  Packaging adds 50 grams to each part. Give each its `:packedGrams`.
subject: sqlib:rule-set/Packed weight
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :frame :packedGrams 1850 .
        :tyre :packedGrams 450 .
        :bearing :packedGrams 70 .
        :brake :packedGrams 350 .
