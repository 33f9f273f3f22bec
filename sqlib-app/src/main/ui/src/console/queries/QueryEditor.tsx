import { useState } from "preact/hooks";
import { useStored } from "../../shared/hooks";
import type { QueryVersion } from "../../shared/model";
import { NO_ENTRIES } from "../../shared/query/arguments";
import { saveVersion } from "../../shared/query/queries";
import { type Work, Workbench } from "../../shared/query/Workbench";
import type { Arguments } from "../../shared/service";
import { useWorkspace } from "../context";
import { useSchemaTerms } from "../discovery/profile";
import type { EntityProps } from "../library/kind";
import { SaveBar, useDraft } from "../library/SaveBar";
import { PatchReview } from "../patches/PatchReview";

export function QueryEditor({ library, entity, current, reload }: EntityProps<QueryVersion>) {
  const { rest, backends } = useWorkspace();
  const draft = useDraft(entity.id, current?.queryString ?? "");
  const [setUp, setSetUp] = useStored<Omit<Work, "text">>(`arguments:${entity.id}`);
  const chosen = backends.find(({ id }) => id === setUp?.backendId)?.id;
  const usual = entity.defaultBackend ?? library.defaultBackend ?? "";
  const work = {
    text: draft.text,
    backendId: chosen ?? usual,
    entries: setUp?.entries ?? NO_ENTRIES,
  };

  const terms = useSchemaTerms(work.backendId);
  const [patchId, setPatchId] = useState<string>();
  const preview = async (input: Arguments) => {
    setPatchId(undefined);
    setPatchId((await rest.call<{ id: string }>("patches_previewUpdate", input)).id);
  };
  const change = ({ text, backendId, entries }: Work) => {
    // A patch must never seem to belong to other text or arguments than it came from.
    setPatchId(undefined);
    draft.edit(text);
    setSetUp({ entries, backendId: backendId === usual ? "" : backendId });
  };
  const save = async (comment: string | undefined) => {
    await saveVersion(rest, entity.id, current, { queryString: draft.text, comment });
    reload();
  };

  return (
    <>
      <Workbench
        onUpdate={preview}
        terms={terms}
        service={rest}
        library={library}
        backends={backends}
        saved={current}
        work={work}
        onChange={change}
      >
        <SaveBar draft={draft} onSave={save} />
      </Workbench>
      {patchId && <PatchReview id={patchId} prefixes={library.prefixes} />}
    </>
  );
}
