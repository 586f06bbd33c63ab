import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RuleChip, Said } from "../../common/Book";
import { count, stopped } from "../../common/words";
import type { Counsel, Flaw } from "../../wire";
import { put, tableAt } from "../doc";
import { useEditor } from "../Editor";
import { nameOf, ownerOf } from "../things";
import { Broken, Quoting, sentences } from "./faults";

function Fault({ flaw }: { flaw: Flaw }): JSX.Element {
  const editor = useEditor();
  const owner = ownerOf(editor.doc, flaw.path);
  const name = owner && nameOf(editor.doc, owner);
  const { line } = flaw;
  const toLine = (): void => {
    editor.sought.value = line ? { line } : undefined;
  };
  return (
    <li class="bad">
      <span class="mark" aria-hidden="true">
        ✕
      </span>
      <span>
        <button
          type="button"
          class="cite"
          onClick={() => (line && editor.tab.value === "File" ? toLine() : editor.lead(flaw.path))}
        >
          {name && !flaw.fault.startsWith(name) && <b>{name}: </b>}
          <Quoting text={sentences(flaw, editor.tab.value === "File")} />
        </button>{" "}
        <Broken flaw={flaw} /> {line && editor.tab.value === "File" && <span class="faint">Line {line}</span>}
      </span>
    </li>
  );
}

function Advice({ counsel: { text, rule, setup } }: { counsel: Counsel }): JSX.Element {
  const editor = useEditor();
  const follow = (): void =>
    editor.edit(put(editor.doc, ["setup"], { ...tableAt(editor.doc, ["setup"]), ...setup }));
  return (
    <li class="warning">
      <span class="mark" aria-hidden="true">
        !
      </span>
      <span>
        <Said text={stopped(text)} /> <RuleChip rule={rule} />
      </span>
      {Object.keys(setup).length > 0 && (
        <button type="button" class="follow" onClick={follow}>
          Follow it
        </button>
      )}
    </li>
  );
}

/** What is wrong, what could be better and what was assumed, at the foot of every page of the panel. */
export function Verdicts(): JSX.Element {
  const editor = useEditor();
  const { faults, proof, typing } = editor.manuscript;
  const assumed = editor.manuscript.assumed.value ?? [];
  const advice = proof.value?.advice ?? [];
  const unread = typing.value !== undefined && editor.tab.value !== "File";
  // A phone has no room for the list until it is asked for.
  const [open, setOpen] = useState(() => innerWidth >= 860);
  const tally = [
    faults.value.length ? `${count(faults.value.length, "fault")} to mend` : "Ready to play",
    advice.length && count(advice.length, "piece of advice", "pieces of advice"),
    assumed.length && count(assumed.length, "thing assumed", "things assumed"),
    unread && "text unread",
  ].filter(Boolean);
  useEffect(() => {
    if (assumed.length && innerWidth >= 860) setOpen(true);
  }, [assumed.length]);
  const noted = (): void => editor.manuscript.change({ assumed: undefined });
  const toFile = (): void => {
    editor.tab.value = "File";
  };
  const sound = !faults.value.length;
  return (
    <details
      class={`verdicts ${sound ? "sound" : ""} ${sound && tally.length === 1 ? "bare" : ""}`}
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <span role="status">
          <b>{tally[0]}</b>
          {tally.slice(1).map((words) => ` · ${words}`)}
        </span>
      </summary>
      <ul key={`${sound} ${assumed.length}`} class="remarks" aria-label="Faults and advice">
        {unread && (
          <li class="warning">
            <span class="mark" aria-hidden="true">
              !
            </span>
            <button type="button" class="cite" onClick={toFile}>
              What you typed in the file cannot be read yet. Mending it will replace any changes made since.
            </button>
          </li>
        )}
        {faults.value.map((flaw, nth) => (
          <Fault key={nth} flaw={flaw} />
        ))}
        {advice.map((counsel) => (
          <Advice key={counsel.text} counsel={counsel} />
        ))}
        {assumed.map((text) => (
          <li key={text}>
            <span class="mark" aria-hidden="true">
              •
            </span>
            <span>
              <Quoting text={text} />
            </span>
          </li>
        ))}
        {assumed.length > 0 && (
          <li>
            <span class="mark" />
            <button type="button" class="link" onClick={noted}>
              I have read what was assumed
            </button>
          </li>
        )}
      </ul>
    </details>
  );
}
