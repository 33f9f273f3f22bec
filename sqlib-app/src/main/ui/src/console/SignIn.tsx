import { useState } from "preact/hooks";
import { Button, Field, Input, Notice } from "../shared/components/controls";
import { useAction } from "../shared/hooks";
import { Brand } from "./parts/Page";
import type { Session } from "./session";

interface Props {
  session: Session;
  problem?: string;
  onKey: () => Promise<void>;
  /** Where the server lets anybody in. */
  onSkip?: () => Promise<void>;
}

export function SignIn({ session, problem, onKey, onSkip }: Props) {
  const [key, setKey] = useState("");
  const action = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    action.start(async () => {
      if (!/^[!-~]+$/.test(key.trim()))
        throw new Error("That is not an API key. Paste the key alone.");
      session.adopt({ access: key.trim() });
      await onKey().catch((error) => {
        session.end();
        throw error;
      });
    });
  };
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={submit}>
        <Brand />
        <h1>Sign in</h1>
        {session.oidc && (
          <Button look="primary" onClick={() => action.start(() => session.begin())}>
            Continue with {new URL(session.oidc.issuer).host}
          </Button>
        )}
        <Field label="API key" hint="It stays in this tab until you close it.">
          <Input secret required value={key} onChange={setKey} />
        </Field>
        <Button look={session.oidc ? undefined : "primary"} busy={action.busy}>
          Sign in with the key
        </Button>
        {onSkip && (
          <Button look="quiet" onClick={() => action.start(onSkip)}>
            Go on without signing in
          </Button>
        )}
        <Notice>{action.error ?? problem}</Notice>
      </form>
    </main>
  );
}
