name: Continents
tags: [3. DATA blocks]
description: |-
  The rule is right, but finds only the frame. Add the fact that it lacks: `:Japan` is `:on`
  the continent `:Asia`.
subject: sqlib:rule-set/Continents
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :Portugal :on :Europe .
        :Japan :on :Asia .
        :frame :comesFrom :Europe .
        :tyre :comesFrom :Asia .
        :bearing :comesFrom :Asia .
