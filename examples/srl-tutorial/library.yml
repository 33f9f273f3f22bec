name: SRL tutorial
slug: srl-tutorial
description: |-
  Ten lessons in SRL, the rule language for RDF, set in a bicycle workshop. Ask a connected
  chat client to open this library as a tutorial.

  PREFIX : <https://example.org/workshop/>
prefixes:
  "": https://example.org/workshop/
