// The server's faults, in words for one who has not seen the file.

import type { JSX } from "preact";
import { RuleChip } from "../../common/Book";
import { capital, stopped } from "../../common/words";
import type { Flaw } from "../../wire";
import { type Path, samePath, within } from "../doc";
import { useEditor } from "../Editor";

/** A cure in the file's own syntax is no help to one who drags and clicks. */
const SYNTAX = /\[\[|`at`|\[x, y\]| = \.\.\.|list the corners/;
const CITED = / \(([a-z]+\.[a-z\d.-]+)\)/;

/** The rule that a fault names, as a way to it. */
export function Broken({ flaw }: { flaw: Flaw }): JSX.Element {
  return <RuleChip rule={CITED.exec(flaw.fault)?.[1] ?? null} />;
}

export const sentences = ({ fault, cure }: Flaw, inFile = false): string =>
  [fault.replace(CITED, ""), inFile || !SYNTAX.test(cure) ? cure : ""]
    .flatMap((words) => (words ? stopped(capital(words)) : []))
    .join(" ");

/** The server marks the file's own words with backticks. */
export function Quoting({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, nth) => (nth % 2 ? <code key={nth}>{part}</code> : part))}</>;
}

/** The faults of a key, or with `own` of a table apart from its keys. */
export function Faults({ path, own }: { path: Path; own?: boolean }): JSX.Element {
  const faults = useEditor().manuscript.faults.value.filter((flaw) =>
    (own ? samePath : within)(flaw.path, path),
  );
  return (
    <>
      {faults.map((flaw, nth) => (
        <p key={nth} class="flaw">
          <Quoting text={sentences(flaw)} /> <Broken flaw={flaw} />
        </p>
      ))}
    </>
  );
}
