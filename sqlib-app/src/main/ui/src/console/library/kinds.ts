import { GroupDiagram } from "../groups/GroupDiagram";
import { Publish } from "../queries/Publish";
import { QueryEditor } from "../queries/QueryEditor";
import { RuleSetEditor } from "../rules/RuleSetEditor";
import { LibraryTests, TestRun } from "../tests/TestRuns";
import { ArgumentSetContent, DataGraphContent } from "./Contents";
import { definitionEditor } from "./Definition";
import type { Kind } from "./kind";

export const KINDS: Kind[] = [
  {
    collection: "queries",
    idKind: "query",
    family: "queries",
    wrapper: "queryVersion",
    title: "Queries",
    noun: "query",
    icon: "code",
    about:
      "Versioned SPARQL with parameters. Publish one, and applications and agents call it as a tool.",
    tabs: { editor: QueryEditor, publish: Publish },
  },
  {
    collection: "data-graphs",
    idKind: "data-graph",
    family: "dataGraphs",
    wrapper: "dataGraphVersion",
    title: "Data graphs",
    noun: "data graph",
    icon: "graph",
    about: "RDF kept in the library, for memory backends, rules and tests.",
    tabs: { content: DataGraphContent },
  },
  {
    collection: "rule-sets",
    idKind: "rule-set",
    family: "ruleSets",
    wrapper: "ruleSetVersion",
    title: "Rule sets",
    noun: "rule set",
    icon: "layers",
    about: "SRL rules that infer new triples, and can say why each one holds.",
    tabs: { editor: RuleSetEditor },
  },
  {
    collection: "query-groups",
    idKind: "query-group",
    family: "queryGroups",
    wrapper: "queryGroupVersion",
    title: "Groups",
    noun: "group",
    icon: "flow",
    about: "Queries and rule sets joined into one call, each feeding the next.",
    tabs: {
      diagram: GroupDiagram,
      definition: definitionEditor({
        nodes: [{ key: "first", targetId: "" }],
        edges: [],
        output: "first",
      }),
    },
  },
  {
    collection: "argument-sets",
    idKind: "argument-set",
    family: "argumentSets",
    wrapper: "argumentSetVersion",
    title: "Argument sets",
    noun: "argument set",
    icon: "table",
    about: "Saved rows of arguments that any query with the same variables can take.",
    tabs: { content: ArgumentSetContent },
  },
  {
    collection: "tests",
    idKind: "test",
    family: "tests",
    wrapper: "testVersion",
    title: "Tests",
    noun: "test",
    icon: "flask",
    about: "Cases that a query, group or rule set must pass.",
    tabs: {
      run: TestRun,
      definition: definitionEditor({ subject: "", cases: [{ expected: { rows: [] } }] }),
    },
    Overview: LibraryTests,
  },
];
