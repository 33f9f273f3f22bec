name: Catchments
slug: catchments
description: Joins rivers in Fuseki with towns in memory, through rules.
prefixes:
  ex: https://example.org/rivers/
