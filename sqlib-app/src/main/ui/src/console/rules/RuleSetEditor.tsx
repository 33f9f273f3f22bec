import { useState } from "preact/hooks";
import { Button, Loaded, Notice, Select } from "../../shared/components/controls";
import { useAction, useLoad, useStored } from "../../shared/hooks";
import type { Entity } from "../../shared/model";
import { Inferences } from "../../shared/rules/Inferences";
import { RuleEditor } from "../../shared/rules/RuleEditor";
import type { RunReport } from "../../shared/rules/rules";
import { listAll, saveFile } from "../../shared/service";
import { declaredPrefixes, prologue } from "../../shared/terms";
import { useWorkspace } from "../context";
import type { EntityProps } from "../library/kind";
import { SaveBar, useDraft } from "../library/SaveBar";

export function RuleSetEditor(props: EntityProps) {
  const { rest } = useWorkspace();
  const { library, current } = props;
  const start = useLoad(current?.id, async () => ({
    saved: current
      ? await rest.text("ruleSets_exportSrl", { id: current.id })
      : prologue(library.prefixes ?? {}),
    graphs: await listAll<Entity>(rest, "dataGraphs_list", { libraryId: library.id }),
  }));
  return <Loaded from={start}>{(loaded) => <RuleBench {...props} {...loaded} />}</Loaded>;
}

function RuleBench({
  library,
  entity,
  reload,
  saved,
  graphs,
}: EntityProps & { saved: string; graphs: Entity[] }) {
  const { rest } = useWorkspace();
  const draft = useDraft(entity.id, saved);
  const [graphId = graphs[0]?.id ?? "", setGraphId] = useStored<string>(`graph:${entity.id}`);
  const [report, setReport] = useState<RunReport>();
  const action = useAction();
  const input = { srl: draft.text, libraryId: library.id, dataGraphId: graphId || undefined };

  const run = () =>
    action.start(async () => {
      setReport(undefined);
      setReport(await rest.call("srl_run", { ...input, traceLimit: 1000 }));
    });
  const download = async () => {
    const response = await rest.invoke("srl_run", input, "text/turtle");
    saveFile(`${entity.name} inferred.ttl`, await response.blob());
  };
  const save = async (comment: string | undefined) => {
    await rest.call("ruleSets_createVersion", {
      id: entity.id,
      body: { ruleSetVersion: { srl: draft.text, comment } },
    });
    reload();
  };

  return (
    <>
      <section class="card">
        <header class="bar">
          <Button look="primary" icon="play" busy={action.busy} onClick={run}>
            Run
          </Button>
          <Select
            label="Data graph"
            none="No data graph"
            options={graphs}
            value={graphId}
            onChange={setGraphId}
          />
          <span class="grow" />
          <Button look="quiet" icon="download" onClick={() => action.start(download)}>
            Inferences
          </Button>
        </header>
        <RuleEditor
          service={rest}
          libraryId={library.id}
          text={draft.text}
          onChange={draft.edit}
          onRun={run}
          offersFixes
        />
        <SaveBar draft={draft} onSave={save} />
      </section>
      <Notice>{action.error}</Notice>
      {report && <Inferences report={report} prefixes={declaredPrefixes(draft.text)} />}
    </>
  );
}
