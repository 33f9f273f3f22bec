import { useWorkspace } from "../context";
import { Page } from "../parts/Page";
import { Audit } from "./Audit";
import { Grants } from "./Grants";
import { Keys } from "./Keys";

const TABS = { grants: Grants, keys: Keys, audit: Audit };

export function Access({ tab }: { tab?: string }) {
  const { me } = useWorkspace();
  const names = (me.administrator ? Object.keys(TABS) : ["grants"]) as (keyof typeof TABS)[];
  const current = names.find((name) => name === tab) ?? "grants";
  const Tab = TABS[current];
  return (
    <Page
      title="Access"
      about="Who may do what, and who did."
      tabs={{ base: ["access"], names, current }}
    >
      <Tab />
    </Page>
  );
}
