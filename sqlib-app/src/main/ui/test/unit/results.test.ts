import assert from "node:assert/strict";
import { test } from "node:test";
import { planChart } from "../../src/shared/components/Chart";
import { toArguments } from "../../src/shared/query/arguments";
import { fromToolRows, sorted, summarise, type Table, toCsv } from "../../src/shared/results";
import { labelOf, type Term, typed } from "../../src/shared/terms";

const text = (value: string): Term => ({ type: "literal", value });
const table = (columns: string[], rows: (string | number | null)[][]) =>
  fromToolRows({ columns, rows, prefixes: { xsd: "http://www.w3.org/2001/XMLSchema#" } }) as Table;

test("CSV keeps formulas as text and numbers as numbers", () => {
  const rows = [
    [text("=1+1"), typed("-5", "integer")],
    [text('a,"b"'), typed("-1+cmd", "integer")],
  ];
  assert.equal(toCsv(["x", "y"], rows), `x,y\r\n'=1+1,-5\r\n"a,""b""",'-1+cmd\r\n`);
});

test("numbers sort by value, and unbound cells stay last", () => {
  const { rows } = table(["n"], [[null], [10], [-2.5], [9]]);
  const order = (descending: boolean) =>
    sorted(rows, { column: 0, descending }).map(([term]) => labelOf(term));
  assert.deepEqual(order(false), ["-2.5", "9", "10", ""]);
  assert.deepEqual(order(true), ["10", "9", "-2.5", ""]);
});

test("a compact string of digits stays a string", () => {
  assert.deepEqual(table(["x"], [["12"], ["12:30"]]).rows, [[text("12")], [text("12:30")]]);
});

test("a chart is offered only where the columns suit one", () => {
  assert.equal(
    planChart(
      table(
        ["a", "b"],
        [
          ["x", "y"],
          ["z", "w"],
        ],
      ),
    ),
    undefined,
  );
  assert.equal(
    planChart(
      table(
        ["name", "n"],
        [
          ["x", 1],
          ["z", 2],
        ],
      ),
    )?.shape,
    "bar",
  );
  assert.equal(
    planChart(
      table(
        ["year", "n"],
        [
          ['"2020"^^xsd:gYear', 1],
          ['"2021"^^xsd:gYear', 2],
        ],
      ),
    )?.shape,
    "line",
  );
});

test("the line for the model stays one short line", () => {
  const line = summarise(
    table(
      ["x"],
      Array.from({ length: 5000 }, () => ["long\n".repeat(100)]),
    ),
  );
  assert.match(line, /^5,000 rows of x; first: .{0,300}$/);
});

test("blank rows and slots are left out, and a blank cell is UNDEF", () => {
  const inputs = {
    valuesInputs: [["a", "b"], ["c"]],
    limitParameters: [{ name: "10", defaultValue: 10 }],
    offsetParameters: [],
  };
  const rows = {
    "?a ?b": [
      ["x", ""],
      ["", " "],
    ],
    "?c": [[""]],
  };
  assert.deepEqual(toArguments(inputs, { rows, numbers: { "LIMIT 10": "0" } }, {}), {
    arguments: [{ head: { vars: ["a", "b"] }, results: { bindings: [{ a: text("x") }] } }],
    limits: [{ name: "10", value: 0 }],
    offsets: [],
  });
  assert.throws(
    () => toArguments(inputs, { rows, numbers: { "LIMIT 10": "ten" } }, {}),
    /whole number/,
  );
});
