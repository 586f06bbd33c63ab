import { computed, signal } from "@preact/signals";
import { api } from "../api";
import type { ServerCard } from "../wire";
import { dropFragment } from "./address";
import { remember } from "./memory";

export const server = signal<ServerCard | null>(null);

/** Only the host may start, list, export and delete games. */
export const hosting = computed(() => server.value?.host ?? false);

/** Asks the server who this browser is. False if the address held a host's key that is no good. */
export async function meetServer(): Promise<boolean> {
  const key = /^#host=(.+)/.exec(location.hash)?.[1];
  if (key) {
    if (!(await api.server(key)).host) return false;
    remember("host", key);
    dropFragment();
  }
  server.value = await api.server();
  return true;
}
