import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Notice } from "../../shared/components/controls";
import type { IconName } from "../../shared/components/Icon";
import { useAction } from "../../shared/hooks";

export interface FormProps {
  submit: string;
  onSubmit: () => Promise<unknown>;
  onCancel?: () => void;
  /** Said after success, until the next edit. */
  done?: string;
  danger?: boolean;
  children?: ComponentChildren;
}

export function Form({ submit, onSubmit, onCancel, done, danger, children }: FormProps) {
  const action = useAction();
  const [succeeded, setSucceeded] = useState(false);
  const send = (event: Event) => {
    event.preventDefault();
    setSucceeded(false);
    action.start(() => onSubmit().then(() => setSucceeded(true)));
  };
  return (
    <form class="stack padded" onSubmit={send} onInput={() => setSucceeded(false)}>
      {children}
      <Notice>{action.error}</Notice>
      <Notice tone="good">{succeeded && done}</Notice>
      <div class="row">
        <Button look={danger ? "danger" : "primary"} busy={action.busy}>
          {submit}
        </Button>
        {onCancel && (
          <Button look="quiet" onClick={onCancel}>
            Cancel
          </Button>
        )}
      </div>
    </form>
  );
}

interface DialogButtonProps {
  label: string;
  title?: string;
  icon?: IconName;
  look?: "primary" | "quiet";
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a modal dialog, whose content starts afresh each time. */
export function DialogButton({ label, title = label, icon, look, children }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (open) dialog.current?.showModal();
  }, [open]);
  return (
    <>
      <Button look={look} icon={icon} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <dialog ref={dialog} aria-label={title} onClose={() => setOpen(false)}>
          <h2>{title}</h2>
          {children(() => dialog.current?.close())}
        </dialog>
      )}
    </>
  );
}

interface ConfirmProps {
  verb: string;
  what: string;
  onConfirm: () => Promise<unknown>;
  children: ComponentChildren;
}

export function Confirm({ verb, what, onConfirm, children }: ConfirmProps) {
  return (
    <DialogButton look="quiet" label={verb} title={`${verb} ${what}?`}>
      {(close) => (
        <Form danger submit={verb} onCancel={close} onSubmit={() => onConfirm().then(close)}>
          <p>{children}</p>
        </Form>
      )}
    </DialogButton>
  );
}
