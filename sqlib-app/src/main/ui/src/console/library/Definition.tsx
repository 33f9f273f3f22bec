import { Editor } from "../../shared/editor/Editor";
import { useWorkspace } from "../context";
import { parseJson } from "../parts/schema";
import { contentOf, type EntityProps } from "./kind";
import { SaveBar, useDraft } from "./SaveBar";

/** An editor for versions that are written as JSON, starting from an outline. */
export function definitionEditor(outline: object) {
  return function Definition({ kind, entity, current, reload }: EntityProps) {
    const { rest } = useWorkspace();
    const draft = useDraft(
      entity.id,
      JSON.stringify(current ? contentOf(current) : outline, null, 2),
    );
    const save = async (comment: string | undefined) => {
      const content = parseJson(draft.text, "The definition") as object;
      await rest.call(`${kind.family}_createVersion`, {
        id: entity.id,
        body: { [kind.wrapper]: { ...content, comment } },
      });
      draft.discard();
      reload();
    };
    return (
      <section class="card">
        <Editor label="Definition" language="json" text={draft.text} onChange={draft.edit} />
        <SaveBar draft={draft} onSave={save} />
      </section>
    );
  };
}
