import assert from "node:assert/strict";
import { test } from "node:test";
import { readStatements } from "../../src/shared/term-reader";
import { compare } from "../../src/views/tutorial/checking";

const judge = (expected: string, actual: string, ordered = false) =>
  compare(readStatements(expected), readStatements(actual), "triple", ordered);

test("order matters only when the case says so", () => {
  assert.ok(judge("<a:a>\n<a:b>", "<a:b>\n<a:a>").passed);
  assert.ok(!judge("<a:a>\n<a:b>", "<a:b>\n<a:a>", true).passed);
});

test("blank nodes are compared by count", () => {
  assert.ok(judge("_:x <a:p> 1\n_:y <a:p> 1", "_:b0 <a:p> 1\n_:b1 <a:p> 1").passed);
  assert.equal(
    judge("_:x <a:p> 1\n_:y <a:p> 1", "_:b0 <a:p> 1").summary,
    "1 triple missing, 0 not expected.",
  );
});

test("terms are compared, not their values", () => {
  assert.equal(
    judge("<a:s> <a:p> 1", '<a:s> <a:p> "1"').summary,
    "1 triple missing, 1 not expected.",
  );
  assert.ok(judge('"x"', '"x"^^<http://www.w3.org/2001/XMLSchema#string>').passed);
});
