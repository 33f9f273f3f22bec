import assert from "node:assert/strict";
import { test } from "node:test";
import { openView, press, screenshot, sees, sent, withPage, write } from "./support";

const PROLOGUE = "PREFIX : <https://example.org/workshop/>\n";

test("an answer is analysed first, then compared, and a hint goes to the chat", () =>
  withPage(async (page) => {
    await page.setViewportSize({ width: 1360, height: 1400 });
    const view = await openView(page, "app_tutorial_open", {
      libraryId: "srl-tutorial",
      lesson: "4",
    });
    const exercise = view.getByRole("region", { name: "Exercise" });
    await sent(page, "ui/update-model-context", "4. Filters");
    await press(view.getByRole("region", { name: "Example" }), "Run");
    await sees(view, "1 triple inferred");
    await press(exercise, "Check");
    await sees(view, "0 triples missing, 2 not expected");
    await sees(view.getByRole("region", { name: "Not expected" }), ":frame");
    await screenshot(page, "view-tutorial");

    await write(
      exercise,
      "Rules",
      `${PROLOGUE}RULE { ?p a :Light } WHERE { FILTER(?g < 350) ?p :grams ?g }`,
    );
    await sees(exercise, "✗ Well-formed");
    await press(exercise, "Check");
    await sees(view, "it was not run");
    await press(exercise, "Ask for a hint");
    await sent(page, "ui/message", "FILTER(?g < 350)");

    await write(
      exercise,
      "Rules",
      `${PROLOGUE}RULE { ?p a :Light } WHERE { ?p :grams ?g FILTER(?g < 350) }`,
    );
    await press(exercise, "Check");
    await sees(exercise, "Passed");
    await sent(page, "ui/update-model-context", "Correct.");
    assert.deepEqual(
      (await sent(page, "tools/call")).filter((line) => /_(create|update|delete)/.test(line)),
      [],
    );
  }));

test("SPARQL is converted only when the learner opts in", () =>
  withPage(async (page) => {
    const view = await openView(page, "app_tutorial_open", {
      libraryId: "srl-tutorial",
      lesson: "10",
    });
    const exercise = view.getByRole("region", { name: "Exercise" });
    await press(view.getByRole("region", { name: "Example" }), "Run");
    await sees(view, /^1 row$/);
    await write(
      exercise,
      "Rules",
      `${PROLOGUE}RULE { ?p :orderGrams ?t } WHERE { ?p :grams ?g NOT { ?p :supplier ?f } BIND(?g * 10 AS ?t) }`,
    );
    const complaint = exercise.getByRole("alert");
    await complaint.waitFor();
    assert.equal(await complaint.getByRole("button").count(), 0);
    await exercise.getByLabel("Offer to convert SPARQL").check();
    await complaint.getByRole("button").click();
    await press(exercise, "Check");
    await sees(view, "Correct.");
  }));
