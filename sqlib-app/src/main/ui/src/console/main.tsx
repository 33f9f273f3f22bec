import { render } from "preact";
import { Notice } from "../shared/components/controls";
import { messageOf } from "../shared/service";
import { App, loadShelves } from "./App";
import type { Me } from "./context";
import { absolute, type OpenApi, Rest, SignInRequired } from "./rest";
import { SignIn } from "./SignIn";
import { type Oidc, Session } from "./session";
import "../shared/base.css";
import "../shared/results.css";
import "./console.css";

const root = document.getElementById("root") as HTMLElement;

async function read<T>(path: string): Promise<T> {
  const response = await fetch(absolute(path));
  if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  return response.json();
}

async function start() {
  const [{ oidc }, api] = await Promise.all([
    read<{ oidc?: Oidc }>("/console/settings.json"),
    read<OpenApi>("/openapi.json"),
  ]);
  const session = new Session(oidc);
  const askToSignIn = (problem?: string) =>
    render(<SignIn session={session} problem={problem} onKey={enter} />, root);
  const rest = new Rest(session, api, askToSignIn);

  async function enter() {
    const me = await rest.call<Me>("me_get");
    render(<App rest={rest} me={me} shelves={await loadShelves(rest)} />, root);
  }

  try {
    await session.finish();
  } catch (error) {
    return askToSignIn(`Signing in failed: ${messageOf(error)}`);
  }
  await enter().catch((error) => {
    if (!(error instanceof SignInRequired)) throw error;
    askToSignIn(session.token && error.message);
  });
}

start().catch((error) =>
  render(
    <div class="padded">
      <Notice>{messageOf(error)}</Notice>
    </div>,
    root,
  ),
);
