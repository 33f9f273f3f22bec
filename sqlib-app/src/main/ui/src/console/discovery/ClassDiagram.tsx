import { useEffect, useState } from "preact/hooks";
import { Button, Card, Empty, Loaded, Notice, Select } from "../../shared/components/controls";
import { useAction } from "../../shared/hooks";
import type { Backend } from "../../shared/model";
import { count } from "../../shared/results";
import { useWorkspace } from "../context";
import { type Arrow, type Box, Diagram } from "../parts/Diagram";
import { type SchemaTerm, useProfile } from "./profile";

const MOST_CLASSES = 20;
const MOST_ATTRIBUTES = 8;
const POLL_MILLIS = 1000;

const localName = (iri: string) => iri.split(/[#/:]/).findLast(Boolean) ?? iri;
const nameOf = ({ iri, label }: SchemaTerm) => label ?? localName(iri);
const linksTo = (from: SchemaTerm, to: SchemaTerm) =>
  from.uses.some(({ targets }) => targets.includes(to.iri));

/** The largest classes, or one class and the largest of its neighbours. */
function draw(classes: SchemaTerm[], focus: SchemaTerm | undefined) {
  const related = classes
    .filter((type) => !focus || (type !== focus && (linksTo(type, focus) || linksTo(focus, type))))
    .sort((a, b) => b.count - a.count);
  const shown = [...(focus ? [focus] : []), ...related].slice(0, MOST_CLASSES);
  const isShown = (iri: string) => shown.some((type) => type.iri === iri);

  const boxes = shown.map((type): Box => {
    const lines = type.uses
      .filter(({ targets }) => !targets.some(isShown))
      .map(
        ({ property, datatypes, targets }) =>
          `${localName(property)}: ${[...datatypes, ...targets].map(localName).join(" | ") || "IRI"}`,
      );
    if (lines.length > MOST_ATTRIBUTES + 1)
      lines.push(`and ${lines.splice(MOST_ATTRIBUTES).length} more`);
    return {
      id: type.iri,
      title: `${nameOf(type)} (${type.count.toLocaleString("en")})`,
      lines,
      look: type === focus ? "strong" : undefined,
    };
  });
  const arrows = shown.flatMap((from) =>
    shown
      .filter((to) => linksTo(from, to))
      .map((to): Arrow => {
        const names = from.uses
          .filter(({ targets }) => targets.includes(to.iri))
          .map(({ property }) => localName(property));
        return { from: from.iri, to: to.iri, label: names.join(", ") };
      }),
  );
  return { boxes, arrows };
}

export function ClassDiagram({ backend }: { backend: Backend }) {
  const { rest } = useWorkspace();
  const state = useProfile(backend.id);
  const [focus, setFocus] = useState("");
  const action = useAction();
  const job = state.value?.profiling;
  const isRunning = job?.state === "running";
  useEffect(() => {
    const timer = isRunning ? setTimeout(state.reload, POLL_MILLIS) : undefined;
    return () => clearTimeout(timer);
  }, [state.value]);

  const learn = (
    <Button
      busy={isRunning || action.busy}
      onClick={() =>
        action.start(() => rest.call("catalog_profile", { id: backend.id }).then(state.reload))
      }
    >
      {isRunning ? `Profiling, ${job.done} of ${job.total}` : "Profile"}
    </Button>
  );

  return (
    <>
      <Notice>{action.error ?? job?.error}</Notice>
      <Loaded from={state}>
        {({ profile }) => {
          if (!profile)
            return (
              <Card>
                <Empty icon="graph" title="Its schema is not known yet">
                  Profiling sends the store queries to learn its classes and properties.{learn}
                </Empty>
              </Card>
            );
          const { classes, properties, estimated } = profile;
          const { boxes, arrows } = draw(
            classes,
            classes.find(({ iri }) => iri === focus),
          );
          const options = classes
            .map((type) => ({ id: type.iri, name: `Around ${nameOf(type)}` }))
            .sort((a, b) => a.name.localeCompare(b.name));
          return (
            <Card
              title={`${count(classes.length, "class", "classes")}, ${count(properties.length, "property", "properties")}${estimated ? ", from a sample" : ""}`}
              actions={
                <>
                  <Select
                    label="Focus"
                    none={
                      classes.length > MOST_CLASSES ? `The ${MOST_CLASSES} largest` : "All classes"
                    }
                    options={options}
                    value={focus}
                    onChange={setFocus}
                  />
                  {learn}
                </>
              }
            >
              {boxes.length > 0 ? (
                <Diagram
                  label="Classes and the properties that link them"
                  boxes={boxes}
                  arrows={arrows}
                />
              ) : (
                <Empty icon="graph" title="Nothing in this store has a class" />
              )}
            </Card>
          );
        }}
      </Loaded>
    </>
  );
}
