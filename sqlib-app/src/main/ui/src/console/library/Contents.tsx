import { useState } from "preact/hooks";
import { Button, Card, Field, Input, Notice } from "../../shared/components/controls";
import { ResultPanel } from "../../shared/components/ResultPanel";
import { Editor } from "../../shared/editor/Editor";
import { useAction } from "../../shared/hooks";
import type { Backend, DataGraphVersion, Version } from "../../shared/model";
import { count, fromResultsJson, type ResultsJson } from "../../shared/results";
import { saveFile } from "../../shared/service";
import { link, useWorkspace } from "../context";
import type { EntityProps } from "./kind";
import { Upload } from "./Upload";

const RDF_FORMATS: Record<string, string> = {
  ".ttl": "text/turtle",
  ".nt": "application/n-triples",
  ".nq": "application/n-quads",
  ".trig": "application/trig",
  ".jsonld": "application/ld+json",
  ".rdf": "application/rdf+xml",
  ".owl": "application/rdf+xml",
};

export function DataGraphContent(props: EntityProps<DataGraphVersion>) {
  const { library, entity, current } = props;
  const { rest, backends, refresh } = useWorkspace();
  const action = useAction();
  const backend = backends.find(({ config }) => JSON.stringify(config ?? {}).includes(entity.id));

  const download = async ({ version, contentFormat }: DataGraphVersion) => {
    const response = await rest.invoke("dataGraphs_getContent", { id: entity.id, version });
    const extension =
      Object.keys(RDF_FORMATS).find((key) => RDF_FORMATS[key] === contentFormat) ?? "";
    saveFile(entity.name + extension, await response.blob());
  };
  const serve = async () => {
    const config = { sources: [{ dataGraphId: entity.id }] };
    const created = await rest.call<Backend>("backends_create", {
      name: entity.name,
      backendType: "jena-memory",
      config,
    });
    try {
      if (!library.defaultBackend)
        await rest.call("libraries_update", {
          id: library.id,
          body: { defaultBackend: created.id },
        });
    } finally {
      await refresh();
    }
  };

  return (
    <>
      <Upload {...props} formats={RDF_FORMATS} />
      {current && (
        <Card
          title={count(current.tripleCount, "triple")}
          actions={
            <>
              <span class="muted">
                {current.contentFormat}, {count(current.byteCount, "byte")}
              </span>
              <Button
                look="quiet"
                icon="download"
                onClick={() => action.start(() => download(current))}
              >
                Download
              </Button>
              {backend ? (
                <a class="button" href={link("backends", backend.id)}>
                  Open its backend
                </a>
              ) : (
                <Button icon="store" onClick={() => action.start(serve)}>
                  Serve as a backend
                </Button>
              )}
            </>
          }
        >
          <Notice>{action.error}</Notice>
          {current.contentString === undefined ? (
            <p class="padded muted">It is too large to show here.</p>
          ) : (
            <Editor label="Content" language="turtle" text={current.contentString} />
          )}
        </Card>
      )}
    </>
  );
}

export function ArgumentSetContent(props: EntityProps<Version & { arguments?: ResultsJson[] }>) {
  const { rest } = useWorkspace();
  const { current, library } = props;
  const [columns, setColumns] = useState("");
  return (
    <>
      <Field
        label="Columns"
        hint="Before you choose a spreadsheet, say which columns to read and what they hold: variable:kind, or variable=Heading:kind."
      >
        <Input placeholder="city:iri,year=Founded:integer" value={columns} onChange={setColumns} />
      </Field>
      <Upload
        {...props}
        formats={{ ".csv": "text/csv", ".tsv": "text/tab-separated-values" }}
        parameters={columns ? { columns } : {}}
      />
      {current?.arguments?.map((table, i) => (
        <ResultPanel
          key={`${current.id} ${i}`}
          service={rest}
          prefixes={library.prefixes}
          result={fromResultsJson(table)}
        />
      ))}
    </>
  );
}
