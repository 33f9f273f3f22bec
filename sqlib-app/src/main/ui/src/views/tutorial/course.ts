import type { DataGraphVersion, Entity, Library, QueryVersion, Version } from "../../shared/model";
import { listAll, type Service } from "../../shared/service";
import { declaredPrefixes, type Prefixes, prologue } from "../../shared/terms";

export interface CaseGraph {
  dataGraphId?: string;
  dataGraphVersionId?: string;
  contentString?: string;
}

export interface TestCase {
  name?: string;
  arguments?: unknown;
  limits?: unknown;
  offsets?: unknown;
  backendId?: string;
  dataGraphs?: CaseGraph[];
  ordered?: boolean;
  expected: { rows?: Record<string, string>[]; boolean?: boolean; graph?: string };
}

interface TestVersion extends Version {
  subject: string;
  prefixes?: Prefixes;
  cases: TestCase[];
}

/** A rule set or a query. */
export interface Subject extends Entity {
  language: "srl" | "sparql";
}

export interface Lesson extends Entity {
  number: number;
}

export interface Course {
  library: Library;
  prefixes: Prefixes;
  lessons: Lesson[];
  subjects: Subject[];
  tests: Entity[];
}

/** Something to open in the editor: a worked example, or an exercise. */
export interface Piece {
  id: string;
  name: string;
  description?: string;
  language: Subject["language"];
  start: string;
  /** The case whose data it runs on. */
  sample?: TestCase;
  exercise?: { solution: string; cases: TestCase[]; prefixes: Prefixes };
}

export async function loadCourse(service: Service, libraryId: string): Promise<Course> {
  const list = (family: string) => listAll<Entity>(service, `${family}_list`, { libraryId });
  const [library, tags, ruleSets, queries, tests] = await Promise.all([
    service.call<Library>("libraries_get", { id: libraryId }),
    list("tags"),
    list("ruleSets"),
    list("queries"),
    list("tests"),
  ]);
  const lessons = tags
    .filter(({ name }) => /^\d/.test(name))
    .map((tag) => ({ ...tag, number: Number.parseInt(tag.name, 10) }))
    .sort((a, b) => a.number - b.number);
  const subjects = [
    ...ruleSets.map((entity): Subject => ({ ...entity, language: "srl" })),
    ...queries.map((entity): Subject => ({ ...entity, language: "sparql" })),
  ].filter((subject) => subject.currentVersionNumber);
  const prefixes = { ...library.prefixes, ...declaredPrefixes(library.description ?? "") };
  return {
    library,
    prefixes,
    lessons,
    subjects,
    tests: tests.filter((test) => test.currentVersionNumber),
  };
}

/** A version's text, led by those of the course's prefixes that it does not declare. */
async function textOf(
  service: Service,
  course: Course,
  { id, language }: Subject,
  version: number | undefined,
) {
  let text: string;
  if (language === "sparql") {
    text = (
      await service.call<{ queryVersion: QueryVersion }>("queries_getVersion", { id, version })
    ).queryVersion.queryString;
  } else {
    const { ruleSetVersion } = await service.call<{ ruleSetVersion: Version & { srl?: string } }>(
      "ruleSets_getVersion",
      { id, version },
    );
    text =
      ruleSetVersion.srl ?? (await service.text("ruleSets_exportSrl", { id: ruleSetVersion.id }));
  }
  const declared = declaredPrefixes(text);
  const lacking = Object.entries(course.prefixes).filter(
    ([name]) => !Object.hasOwn(declared, name),
  );
  return prologue(Object.fromEntries(lacking)) + text.trim();
}

/** The text of a case's graph. A pinned version is looked for among the course's own graphs. */
export async function dataOf(service: Service, { library }: Course, graph: CaseGraph) {
  const read = async (id: string, version: number | undefined) =>
    (
      await service.call<{ dataGraphVersion: DataGraphVersion }>("dataGraphs_getVersion", {
        id,
        version,
      })
    ).dataGraphVersion.contentString;
  if (graph.dataGraphId) {
    const entity = await service.call<Entity>("dataGraphs_get", { id: graph.dataGraphId });
    return read(entity.id, entity.currentVersionNumber);
  }
  if (graph.dataGraphVersionId) {
    for (const { id } of await listAll<Entity>(service, "dataGraphs_list", {
      libraryId: library.id,
    })) {
      const versions = await listAll<Version>(service, "dataGraphs_listVersions", { id });
      const pinned = versions.find((version) => version.id === graph.dataGraphVersionId);
      if (pinned) return read(id, pinned.version);
    }
  }
  return graph.contentString;
}

async function exerciseOf(service: Service, course: Course, test: Entity) {
  const { testVersion } = await service.call<{ testVersion: TestVersion }>("tests_getVersion", {
    id: test.id,
    version: test.currentVersionNumber,
  });
  const subject = course.subjects.find(({ id }) => id === testVersion.subject);
  if (!subject) return [];
  const [start, solution] = await Promise.all([
    textOf(service, course, subject, 1),
    textOf(service, course, subject, subject.currentVersionNumber),
  ]);
  const { cases, prefixes = {} } = testVersion;
  const piece: Piece = {
    ...test,
    language: subject.language,
    start,
    sample: cases[0],
    exercise: { solution, cases, prefixes },
  };
  return [{ subject, piece }];
}

/** A lesson's examples, then its exercises. Examples run on the data of the first exercise. */
export async function loadLesson(
  service: Service,
  course: Course,
  lesson: Lesson,
): Promise<Piece[]> {
  const inLesson = <T extends Entity>(entities: T[]) =>
    entities
      .filter(({ tags }) => tags?.includes(lesson.id))
      .sort((a, b) => a.name.localeCompare(b.name));
  const exercises = (
    await Promise.all(inLesson(course.tests).map((test) => exerciseOf(service, course, test)))
  ).flat();
  const sample = exercises[0] && {
    ...exercises[0].piece.sample,
    arguments: undefined,
    limits: undefined,
    offsets: undefined,
    expected: {},
  };
  const examples = inLesson(course.subjects)
    .filter((subject) => !exercises.some((exercise) => exercise.subject === subject))
    .map(async (subject) => ({
      ...subject,
      sample,
      start: await textOf(service, course, subject, subject.currentVersionNumber),
    }));
  return [...(await Promise.all(examples)), ...exercises.map(({ piece }) => piece)];
}
