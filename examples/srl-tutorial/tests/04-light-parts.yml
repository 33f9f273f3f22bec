name: Light parts
tags: [4. Filters]
description: |-
  A part is `:Light` if it weighs less than 350 grams.
subject: sqlib:rule-set/Light parts
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :bearing a :Light .
        :brake a :Light .
