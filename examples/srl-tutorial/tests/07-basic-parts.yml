name: Basic parts
tags: [7. Negation]
description: |-
  A part is `:Basic` if it has no parts of its own.
subject: sqlib:rule-set/Basic parts
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :frame a :Basic .
        :brake a :Basic .
        :tyre a :Basic .
        :bearing a :Basic .
