nodes:
  - {key: flows, targetId: "sqlib:query/flows"}
  - {key: drainage, targetId: "sqlib:rule-set/drainage"}
  - {key: upstream, targetId: "sqlib:query/upstream"}
  - {key: towns, targetId: "sqlib:query/towns"}
edges:
  - {from: flows, to: drainage}
  - {from: drainage, to: upstream}
  - {from: upstream, to: towns}
output: towns
tool:
  name: towns-upstream
  description: List the towns whose river drains into a sea or another river.
  params:
    water: {kind: iri, description: "Such as ex:Mediterranean"}
