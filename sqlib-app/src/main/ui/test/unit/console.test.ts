import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import { claudeConnectorLink } from "../../src/console/clients";
import { shellWord, toJson } from "../../src/console/parts/schema";

test("a shell gets a value back unchanged", () => {
  const value = `it's $HOME \`date\` "quoted" \\ ;\n!`;
  assert.equal(String(execSync(`printf %s ${shellWord(value)}`)), value);
});

test("a form's values take their schema's types, without losing digits", () => {
  const integer = { type: "integer" };
  const properties = {
    small: integer,
    large: integer,
    blank: integer,
    on: { type: "boolean" },
    list: { type: "array", items: {} },
  };
  const held = { small: "12", large: "9007199254740993", blank: "", on: "false", list: ["7", ""] };
  assert.deepEqual(toJson({ type: "object", properties }, held), {
    small: 12,
    large: "9007199254740993",
    on: false,
    list: ["7"],
  });
});

test("Add to Claude uses the documented link", () => {
  assert.equal(
    claudeConnectorLink("https://example.org/mcp"),
    "https://claude.ai/customize/connectors?modal=add-custom-connector&connectorName=sqlib&connectorUrl=https%3A%2F%2Fexample.org%2Fmcp",
  );
});
