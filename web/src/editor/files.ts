import { Failure } from "../api";
import { tomlAddress } from "../common/Download";
import { textAt } from "./doc";
import type { Manuscript } from "./Manuscript";

const LARGEST = 10 * 2 ** 20;

/** Text as any editor may have saved it: UTF-8, UTF-16 with its mark, or else Windows-1252. */
export function decoded(bytes: Uint8Array): string {
  const mark = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(mark ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** It ends with a new line, so that it is never taken for a built-in id. */
export async function textOf(file: File): Promise<string> {
  if (file.size > LARGEST) throw new Failure(`${file.name} is larger than the limit of 10 MB.`, 400);
  return `${decoded(new Uint8Array(await file.arrayBuffer()))}\n`;
}

export const fileName = (title: string): string =>
  `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "scenario"
  }.toml`;

export function download(manuscript: Manuscript): Promise<void> {
  return manuscript.attempt(async () => {
    const text = manuscript.typing.value ?? (await manuscript.settled()).file;
    const link = document.createElement("a");
    link.href = tomlAddress(text);
    link.download = fileName(textAt(manuscript.doc.value, ["title"]));
    link.click();
  });
}
