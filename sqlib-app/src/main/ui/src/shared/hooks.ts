import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./service";

export interface Loading<T> {
  /** While the same input loads again, the last value stays. */
  value?: T;
  error?: string;
  reload(): void;
}

/**
 * Loads whenever the key changes, and drops answers that arrive too late.
 * With a delay it waits for typing to pause, and keeps the last value meanwhile.
 */
export function useLoad<T>(key: unknown, load: () => Promise<T>, delay = 0): Loading<T> {
  const identity = JSON.stringify(key);
  const [state, setState] = useState<{ identity?: string; value?: T; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => {
      load().then(
        (value) => wanted && setState({ identity, value }),
        (error) => wanted && setState({ identity, error: messageOf(error) }),
      );
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [identity, attempt]);
  const reload = () => setAttempt((number) => number + 1);
  return delay > 0 || state.identity === identity ? { ...state, reload } : { reload };
}

export interface Action {
  busy: boolean;
  error?: string;
  /** Does the work, unless earlier work is still under way. */
  start(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const running = useRef(false);
  const start = async (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    } finally {
      running.current = false;
    }
  };
  return { ...state, start };
}

/** State that outlives a reload where the page may use storage. `undefined` forgets it. */
export function useStored<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const name = `sqlib:${key}`;
  const [value, setValue] = useState<T | undefined>(() => {
    try {
      return JSON.parse(localStorage.getItem(name) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  });
  const store = (next: T | undefined) => {
    setValue(next);
    try {
      if (next === undefined) localStorage.removeItem(name);
      else localStorage.setItem(name, JSON.stringify(next));
    } catch {
      // A sandboxed frame has no storage, so the value lasts as long as the frame.
    }
  };
  return [value, store];
}
