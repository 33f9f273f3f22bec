import assert from "node:assert/strict";
import { test } from "node:test";
import { readStatements, readTerm, readTyped } from "../../src/shared/term-reader";
import { declaredPrefixes, type Term, toTurtle, typed } from "../../src/shared/terms";

const EX = "https://example.org/";
const prefixes = { ex: EX };

function randomTerms(seed: number) {
  let state = seed;
  const pick = <T>(choices: T[]): T => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length] as T;
  };
  const text = () =>
    Array.from({ length: pick([0, 1, 4, 12]) }, () =>
      pick([...'a "\\\n\r\t<>@^:#.é😀\u0000u']),
    ).join("");
  const iri = (): Term => ({
    type: "uri",
    value: EX + pick(["", "a", "a.b", "a/b", "é", "1", "a."]),
  });
  const term = (): Term =>
    pick<() => Term>([
      iri,
      () => ({ type: "bnode", value: "b1" }),
      () => ({ type: "literal", value: text() }),
      () => ({ type: "literal", value: text(), "xml:lang": "en-GB", "its:dir": "rtl" }),
      () => ({ type: "literal", value: text(), datatype: `${EX}type` }),
      () => ({ type: "triple", value: { subject: iri(), predicate: iri(), object: term() } }),
    ])();
  return term;
}

test("any term reads back from its Turtle and its N-Triples", () => {
  const next = randomTerms(7);
  for (let i = 0; i < 2000; i++) {
    const term = next();
    assert.deepEqual(readTerm(toTurtle(term, prefixes), prefixes), term);
    assert.deepEqual(readStatements(`<urn:s> <urn:p> ${toTurtle(term)} .\r\n`)[0]?.[2], term);
  }
});

test("typed text is a term only when all of it is one", () => {
  assert.deepEqual(readTyped("ex:a", prefixes), { type: "uri", value: `${EX}a` });
  assert.deepEqual(readTyped(` ${EX}a `, prefixes), { type: "uri", value: `${EX}a` });
  assert.deepEqual(readTyped("1.50", prefixes), typed("1.50", "decimal"));
  for (const value of ["12 Angry Men", "truest", "note: this", "constructor:x", '"open']) {
    assert.deepEqual(readTyped(value, prefixes), { type: "literal", value });
  }
});

test("prefixes are found in either spelling", () => {
  assert.deepEqual(declaredPrefixes("prefix : <urn:a:>\r\n@prefix b: <urn:b:> ."), {
    "": "urn:a:",
    b: "urn:b:",
  });
});
