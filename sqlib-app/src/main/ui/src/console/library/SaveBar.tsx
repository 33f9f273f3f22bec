import { useState } from "preact/hooks";
import { Badge, Button, Input, Notice } from "../../shared/components/controls";
import { useAction, useStored } from "../../shared/hooks";

export interface Draft {
  text: string;
  changed: boolean;
  edit(text: string): void;
  discard(): void;
}

/** Text that differs from what is saved, kept in this browser until it is saved or discarded. */
export function useDraft(id: string, saved: string): Draft {
  const [stored, store] = useStored<string>(`draft:${id}`);
  if (stored === saved) store(undefined);
  const text = stored ?? saved;
  return { text, changed: text !== saved, edit: store, discard: () => store(undefined) };
}

interface Props {
  draft: Draft;
  onSave: (comment: string | undefined) => Promise<unknown>;
}

export function SaveBar({ draft, onSave }: Props) {
  const [comment, setComment] = useState("");
  const action = useAction();
  const save = (event: Event) => {
    event.preventDefault();
    action.start(() => onSave(comment || undefined).then(() => setComment("")));
  };
  return (
    <footer>
      <form class="bar" onSubmit={save}>
        {draft.changed && <Badge tone="warning">Unsaved</Badge>}
        <span class="grow">
          <Input
            label="Comment"
            placeholder="What changed?"
            value={comment}
            onChange={setComment}
          />
        </span>
        {draft.changed && (
          <Button look="quiet" onClick={draft.discard}>
            Discard
          </Button>
        )}
        <Button busy={action.busy} disabled={!draft.changed}>
          Save version
        </Button>
      </form>
      <Notice>{action.error}</Notice>
    </footer>
  );
}
