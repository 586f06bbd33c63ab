import { call } from "../api";
import type { Pack, PackRequest } from "../wire";

export const printPack = (body: PackRequest): Promise<Pack> => call("POST", "/pack", { body });

/** A name that any system will take for a file. */
export function fileName({ title, sides }: Pack): string {
  const words = [title, ...(sides.length === 1 ? sides : [])].join(" ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${[...words.slice(0, 12), "pack"].join("-").toLowerCase()}.html`;
}
