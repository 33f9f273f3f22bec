import { useEffect, useState } from "preact/hooks";
import { Button, Empty, Loaded } from "../../shared/components/controls";
import { Editor } from "../../shared/editor/Editor";
import { useLoad, useStored } from "../../shared/hooks";
import type { Service } from "../../shared/service";
import { mount, type ViewProps } from "../mount";
import { Blackboard } from "./Blackboard";
import { type CaseGraph, type Course, dataOf, type Lesson, loadCourse, loadLesson } from "./course";
import { Markdown } from "./Markdown";
import "./tutorial.css";

/** What app_tutorial_open answers. */
interface Opened {
  libraryId: string;
  lesson?: string;
}

/** Attempts and passes live in this frame and go with it. */
function Tutorial({
  host,
  tools,
  content,
  course,
  first,
}: ViewProps<Opened> & { course: Course; first: Lesson }) {
  const { lessons, library, tests } = course;
  const [lesson, open] = useState(
    lessons.find(({ number }) => number === Number.parseInt(content.lesson ?? "", 10)) ?? first,
  );
  const [attempts, setAttempts] = useState<Record<string, string>>({});
  const [passed, setPassed] = useState<string[]>([]);
  const [offersFixes = false, setOffersFixes] = useStored<boolean>("offers-fixes");
  const pieces = useLoad(lesson.id, () => loadLesson(tools, course, lesson));
  useEffect(
    () => host.tell(`The learner has opened lesson "${lesson.name}" of "${library.name}".`),
    [lesson],
  );

  const next = lessons[lessons.indexOf(lesson) + 1];
  const isDone = (one: Lesson) => {
    const exercises = tests.filter(({ tags }) => tags?.includes(one.id));
    return exercises.length > 0 && exercises.every(({ id }) => passed.includes(id));
  };

  return (
    <div class="stack">
      <header class="row">
        <h4 class="grow">{library.name}</h4>
        <nav class="lessons" aria-label="Lessons">
          {lessons.map((one) => (
            <button
              key={one.id}
              type="button"
              title={one.name}
              aria-label={one.name}
              aria-current={one === lesson}
              class={isDone(one) ? "good" : ""}
              onClick={() => open(one)}
            >
              {isDone(one) ? "✓" : one.number}
            </button>
          ))}
        </nav>
      </header>
      <h1>{lesson.name}</h1>
      <Markdown text={lesson.description} host={host} />
      <Loaded from={pieces}>
        {(all) => (
          <>
            <Data service={tools} course={course} graph={all[0]?.sample?.dataGraphs?.[0]} />
            {all.map((piece) => (
              <Blackboard
                key={piece.id}
                host={host}
                service={tools}
                course={course}
                piece={piece}
                text={attempts[piece.id] ?? piece.start}
                onChange={(text) => setAttempts((earlier) => ({ ...earlier, [piece.id]: text }))}
                passed={passed.includes(piece.id)}
                onPassed={() => setPassed((earlier) => [...earlier, piece.id])}
                offersFixes={offersFixes}
                onOffersFixes={setOffersFixes}
              />
            ))}
          </>
        )}
      </Loaded>
      {next && (
        <div class="right">
          <Button onClick={() => open(next)}>Next: {next.name}</Button>
        </div>
      )}
    </div>
  );
}

function Data({ service, course, graph }: { service: Service; course: Course; graph?: CaseGraph }) {
  const text = useLoad(graph, async () => graph && dataOf(service, course, graph));
  return text.value ? (
    <details class="card">
      <summary>The data</summary>
      <Editor label="Data" language="turtle" text={text.value.trim()} />
    </details>
  ) : null;
}

mount<Opened>("tutorial", function TutorialView(props) {
  const loading = useLoad(props.content, () => loadCourse(props.tools, props.content.libraryId));
  return (
    <Loaded from={loading}>
      {(course) =>
        course.lessons[0] ? (
          <Tutorial {...props} course={course} first={course.lessons[0]} />
        ) : (
          <Empty icon="library" title={`“${course.library.name}” has no lessons`}>
            A lesson is a tag whose name starts with a number.
          </Empty>
        )
      }
    </Loaded>
  );
});
