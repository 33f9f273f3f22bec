import { useRef, useState } from "preact/hooks";
import { Button, Input, Notice } from "../../shared/components/controls";
import { Editor } from "../../shared/editor/Editor";
import { useAction } from "../../shared/hooks";
import type { Backend, DataGraphVersion, Entity, Library } from "../../shared/model";
import { count } from "../../shared/results";
import type { Service } from "../../shared/service";
import { prologue } from "../../shared/terms";

interface Props {
  service: Service;
  library: Library;
  onCreated: (backend: Backend) => void;
}

/** Turns a few triples into a data graph, its version and a read-only backend that holds it. */
export function ToyData({ service, library, onCreated }: Props) {
  const [turtle, setTurtle] = useState(prologue(library.prefixes ?? {}));
  const [name, setName] = useState(`${library.name} toy data`);
  const [done, setDone] = useState("");
  // After a failure the next attempt uses the same graph, since a view deletes nothing.
  const graph = useRef<Entity | undefined>(undefined);
  const action = useAction();

  const create = async () => {
    setDone("");
    graph.current ??= await service.call<Entity>("dataGraphs_create", {
      name,
      isPartOf: [library.id],
    });
    const { id } = graph.current;
    const { dataGraphVersion } = await service.call<{ dataGraphVersion: DataGraphVersion }>(
      "dataGraphs_createVersion",
      {
        id,
        body: { dataGraphVersion: { contentString: turtle, contentFormat: "text/turtle" } },
      },
    );
    const backend = await service.call<Backend>("backends_create", {
      name,
      backendType: "jena-memory",
      config: { sources: [{ dataGraphId: id }] },
    });
    graph.current = undefined;
    setDone(
      `The bench now runs on “${name}”, which holds ${count(dataGraphVersion.tripleCount, "triple")}.`,
    );
    onCreated(backend);
  };

  return (
    <details class="card">
      <summary>Toy data</summary>
      <Editor
        label="Toy data"
        language="turtle"
        hint="A few triples, in Turtle"
        text={turtle}
        onChange={setTurtle}
      />
      <footer class="bar">
        <span class="grow">
          <Input label="Backend name" value={name} onChange={setName} />
        </span>
        <Button
          busy={action.busy}
          disabled={!name.trim() || !turtle.trim()}
          onClick={() => action.start(create)}
        >
          Create toy backend
        </Button>
      </footer>
      <Notice>{action.error}</Notice>
      <Notice tone="good">{done}</Notice>
    </details>
  );
}
