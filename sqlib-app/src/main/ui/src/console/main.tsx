import { render } from "preact";
import { Notice } from "../shared/components/controls";
import { messageOf } from "../shared/service";
import { App, loadShelves } from "./App";
import { isAnonymous, type Me } from "./context";
import { absolute, type OpenApi, Rest, SignInRequired } from "./rest";
import { SignIn } from "./SignIn";
import { type Oidc, Session } from "./session";
import "../shared/base.css";
import "../shared/results.css";
import "./console.css";

const NOT_ACCEPTED = "The server does not accept that key or token. It may have expired.";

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
  const askToSignIn = (problem?: string, onSkip?: () => Promise<void>) =>
    render(<SignIn session={session} problem={problem} onKey={enter} onSkip={onSkip} />, root);
  const rest = new Rest(session, api, askToSignIn);

  /** A dry run refuses no credential: it takes the holder of a bad one for anybody. */
  async function identify() {
    let me = await rest.call<Me>("me_get");
    if (isAnonymous(me) && (await session.renew())) me = await rest.call<Me>("me_get");
    if (!isAnonymous(me) || !session.token) return me;
    session.end();
    askToSignIn(NOT_ACCEPTED, enter);
    throw new SignInRequired(NOT_ACCEPTED);
  }

  async function enter() {
    const me = await identify();
    const shelves = await loadShelves(rest);
    render(
      <App rest={rest} me={me} shelves={shelves} onSignIn={() => askToSignIn(undefined, enter)} />,
      root,
    );
  }

  try {
    await session.finish();
  } catch (error) {
    return askToSignIn(`Signing in failed: ${messageOf(error)}`);
  }
  await enter().catch((error) => {
    if (!(error instanceof SignInRequired)) throw error;
    if (error.message !== NOT_ACCEPTED) askToSignIn(session.token && error.message);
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
