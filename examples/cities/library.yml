format: 1
name: Cities
slug: cities
description: A few cities and their countries, to try sqlib on. Populations are rounded.
defaultBackend: cities
prefixes:
  ex: https://example.org/cities/
  rdfs: http://www.w3.org/2000/01/rdf-schema#
