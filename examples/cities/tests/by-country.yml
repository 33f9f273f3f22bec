subject: sqlib:query/by-country
cases:
  - name: the largest comes first
    arguments:
      - head: {vars: [country]}
        results: {bindings: [{country: {type: literal, value: Japan}}]}
    ordered: true
    expected:
      rows:
        - {city: '"Tokyo"', country: '"Japan"', population: 14000000}
        - {city: '"Osaka"', country: '"Japan"', population: 2750000}
