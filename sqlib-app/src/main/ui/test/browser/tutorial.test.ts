import assert from "node:assert/strict";
import { test } from "node:test";
import { api, openView, press, screenshot, sees, sent, unique, withPage, write } from "./support";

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
    await view.getByRole("link").click();
    await sent(page, "ui/open-link", "https://www.w3.org/TR/sparql12-rl/");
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

test("exercises on queries are judged by their rows, order, truth or graph", () =>
  withPage(async (page) => {
    await page.setViewportSize({ width: 1360, height: 1500 });
    const { id } = await api("/libraries", {
      name: unique("Queries"),
      description: "PREFIX : <https://example.org/>",
    });
    const member = async (collection: string, name: string, tags?: string[]) =>
      (await api(`/${collection}`, { name, isPartOf: [id], tags })).id;
    const lesson = await member("tags", "1. Asking");
    const prologue = "PREFIX : <https://example.org/>\n";
    const versions = `/data-graphs/${await member("data-graphs", "sizes")}/versions`;
    const save = (turtle: string) =>
      api<{ dataGraphVersion: { id: string } }>(versions, {
        dataGraphVersion: { contentString: prologue + turtle, contentFormat: "text/turtle" },
      });
    const pinned = await save(":a :size 1 ; :name 'A'@en . :b :size 2.5 .");
    await save(":c :size 9 .");
    const dataGraphs = [{ dataGraphVersionId: pinned.dataGraphVersion.id }];
    const exercises = {
      Graph: [
        "CONSTRUCT { ?s :big true } { ?s :size ?n FILTER(?n > 2) }",
        { graph: ":b :big true ." },
      ],
      Rows: [
        "SELECT ?s ?name ?n { ?s :size ?n OPTIONAL { ?s :name ?name } } ORDER BY DESC(?n)",
        {
          rows: [
            { s: ":b", n: "2.5" },
            { s: ":a", n: "1", name: "'A'@en" },
          ],
        },
      ],
      Truth: ["ASK { ?s :size 7 }", { boolean: false }],
    } as const;
    for (const [name, [solution, expected]] of Object.entries(exercises)) {
      const subject = await member("queries", name);
      for (const text of ["ASK {}", solution])
        await api(`/queries/${subject}/versions`, {
          queryVersion: { queryString: prologue + text },
        });
      const cases = [{ dataGraphs, expected, ordered: name === "Rows" || undefined }];
      await api(`/tests/${await member("tests", name, [lesson])}/versions`, {
        testVersion: { subject, prefixes: { "": "https://example.org/" }, cases },
      });
    }
    assert.equal((await api<{ passed: number }>("/tests/run", { libraryId: id })).passed, 3);

    const view = await openView(page, "app_tutorial_open", { libraryId: id });
    const exercise = (name: string) =>
      view
        .getByRole("region", { name: "Exercise" })
        .filter({ has: view.getByRole("heading", { name }) });
    const answer = async (name: string, text: string, verdict: string) => {
      await write(exercise(name), "Query", prologue + text);
      await press(exercise(name), "Check");
      await sent(page, "ui/update-model-context", `${name}\\": checked. ${verdict}`);
    };

    await view.getByText("The data", { exact: true }).click();
    await sees(view.getByLabel("Data", { exact: true }), /:b :size 2\.5/);
    await write(exercise("Rows"), "Query", "SELECT ?s {");
    await exercise("Rows").getByRole("alert").waitFor();
    await answer("Rows", "SELECT ?s {", "It is not valid");
    await answer("Rows", "SELECT * { ?s :size ?n ; :name ?name }", "1 row missing, 0 not expected");
    await answer("Truth", "ASK {}", "The answer should be false");
    await answer(
      "Graph",
      "CONSTRUCT { ?s :big true } { ?s :size ?n }",
      "0 triples missing, 1 not expected",
    );
    await screenshot(page, "view-tutorial-queries");
    await answer("Rows", exercises.Rows[0].replace("DESC(?n)", "?n"), "The rows are right, but");
    for (const [name, [solution]] of Object.entries(exercises))
      await answer(name, solution, "Correct.");
  }));
