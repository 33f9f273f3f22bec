name: 6. Recursion
description: |-
  A rule can match what rules have inferred, itself included.

  - Rules repeat until nothing new appears, so the order that you write them in does not
    matter.
  - The usual shape is one rule for the first step, and one that adds a step to what is known.
  - Run the example and open a triple to follow it back to the data.
