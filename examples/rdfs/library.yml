name: RDFS entailment
description: A small zoo, queried together with what its RDF Schema implies.
defaultBackend: zoo-with-entailment
prefixes:
  zoo: https://example.org/zoo/
  rdfs: http://www.w3.org/2000/01/rdf-schema#
